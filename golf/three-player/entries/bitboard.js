a=b=m=w=p=0;c=>m<(m|=1<<c/.8)>w&&[c,p++%3,w=[1,4,5,6].some(d=>a&a<<d&a>>d,a^=b^=a^m)]
