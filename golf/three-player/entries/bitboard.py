def f(c,h=[4,5,6]*6):
 if[1]<h[c:]:a=h[-3]|8<<c*20%76;h[c]=0;h+=a,;return c,a%4,[h.clear()for d in b''if a&a<<d&a>>d]
