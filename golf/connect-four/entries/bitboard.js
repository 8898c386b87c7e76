a=m=w=0n;p=h=c=>!w&&(h[c]??=6)&&[c+=--h[c]*7,p=!p,w=[1n,6n,7n,8n].some(d=>(x=a&a<<d)&x<<d+d,a^=m|=1n<<BigInt(c*7%48))]
