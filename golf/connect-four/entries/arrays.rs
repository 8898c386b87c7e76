let(mut b,mut p)=([[2;8];9],1);move|c|(0..6).rfind(|&r|b[r][c]>p|1).map(|r|{p^=1;b[r][c]=p;(r*7+c,p,(686..932).any(|i|(0..4).all(|k|b[i%7+i/741*k][i+i/98*k&7]==p)&&{p=2;1>0}))})
