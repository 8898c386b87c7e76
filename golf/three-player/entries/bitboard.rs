let(mut b,mut t,mut w)=([0;3],0,false);move|c|{let m=1<<c+c/4;if w||(b[0]|b[1]|b[2])&m>0{return None}let p=t%3;t+=1;b[p]|=m;w=[1,4,5,6].iter().any(|d|b[p]&b[p]>>d&b[p]>>2*d>0);Some((c,p,w))}
