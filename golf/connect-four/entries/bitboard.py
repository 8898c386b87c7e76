def f(c,h=[42]*9):
 if[1]<h[c:]:h[c]-=7;a=h[-2]|4<<c*9+h[c];h+=a,;return c+h[c],len(h)%2,[h.clear()for d in b'	'if a&a<<d&a>>d&a>>2*d]
