let mut a@mut m=1;move|c|(m|a<{m|=8<<c*11;m}).then(||{a^=m;for d in 1..13{a|=0-(a&a<<d&a>>d)}(c,a%2,a>m)})
