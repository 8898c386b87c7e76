a=m=w=0n;p=h=c=>w?(x=a&a<<w)&x<<w+w?0:--w&&h():(h[c]??=6)&&[c+=--h[c]*7,p=p==h(w=12n,a^=m|=1n<<BigInt(c*11%76)),w]
