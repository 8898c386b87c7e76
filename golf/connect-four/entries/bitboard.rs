let(mut b,mut t,mut w)=([0i64;2],0,0);move|c|(0..6).rfind(|r|(b[0]|b[1])>>c*7+r&1|w<1).map(|r|{let p=t%2;t+=1;b[p]|=1<<c*7+r;let a=b[p];for d in[1,6,7,8]{w|=a&a<<d&a>>d&a>>2*d}(r*7+c,p,w>0)})
