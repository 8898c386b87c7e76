a=m=w=1;f=c=>a&a<<w&a>>w?m<(m|=8<<c*11)>w&&[c,(a^=m)&!f(w=23),w]:f(c,--w)
