p=1
def f(c,b):
 global p;r=lambda i,d,*k:-1<(j:=i+d)<64>(i%8-j%8)**2*32and(b[j]*p==2and r(j,d,j,*k)or k*(b[j]==p));g=lambda c:[j for d in range(-9,10)if b[c]<1for j in r(c,d)or[]];m=lambda:1-any(map(g,range(64)))
 if k:=g(c):
  for j in c,*k:b[j]=p
  p^=3;p^=3*m();x=b.count(1)-b.count(2);p=[p,x and(x<0)+3or 5][m()]
 return~-p
