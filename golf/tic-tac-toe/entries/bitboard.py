def f(c,h=[2,3]*5):
 if[1]<h[c:]:a=h[-2]|8<<c*7%20;h[c]=0;h+=a,;return c,a%2,[h.clear()for d in b''if a&a<<d&a>>d]
