let mut a@mut m=1;move|c|(m|a<{m|=64<<c*4/3;m}).then(||{a^=m;for d in[1,3,4,5]{a|=0-(a&a<<d&a>>d)}(c,a%2,a>m)})
