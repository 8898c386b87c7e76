a=m=w=0n;p=h=c=>(h[c]??=6)>w&&[c+=--h[c]*7,p=!p,w=(g=d=>d&&(x=a&a<<d)&x<<d+d|g(--d))(12n,a^=m|=1n<<BigInt(c*11%76))]
