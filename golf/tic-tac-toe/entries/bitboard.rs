let(mut b,mut t,mut w)=([0;2],0,false);move|c|{if w||(b[0]|b[1])>>c&1>0{return None}let p=t%2;t+=1;b[p]|=1<<c;w=[7,56,448,73,146,292,273,84].iter().any(|&m|b[p]&m==m);Some((c,p,w))}
