let mut a@mut m=1i64;move|c|(0..6).rfind(|r|m<{m|=4<<c*9+r;m|a}).map(|r|(r*7+c,{a^=m;for d in b"AHIJ"{a|=-(a&a<<d&a>>d&a>>2*d)}a&1}as _,a<0))
