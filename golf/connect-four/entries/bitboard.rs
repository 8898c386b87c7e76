let(mut a,mut m,mut p,mut w)=(0,0i64,1,0);move|c|(0..6).rfind(|r|w<1&&m<{m|=1<<c*7+r;m}).map(|r|{p^=1;a^=m;for d in[1,6,7,8]{w|=a&a<<d&a>>d&a>>2*d}(r*7+c,p,w>0)})
