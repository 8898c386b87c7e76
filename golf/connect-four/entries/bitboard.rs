let(mut a,mut m,mut p)=(0,0i64,1);move|c|(0..6).rfind(|r|m<{m|=1<<c*7+r;m|a}).map(|r|{p^=1;a^=m;for d in[1,6,7,8]{a|=-(a&a<<d&a>>d&a>>2*d)}(r*7+c,p,a<0)})
