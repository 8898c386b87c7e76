let(mut a,mut b@mut m)=(2,3);move|c|(m|a<{m|=1<<!c*5/4;m}).then(||{b^=a^m;a^=b;for d in b"ADEF"{a|=0-(a&a<<d&a>>d)}(c,a%4,a>m)})
