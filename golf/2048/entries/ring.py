s=lambda x=0,y=0,*r:x and[x+(x==y)]+s(*[y,*r][x==y:])or[0]*4
def f(c,b):
 a=b*1
 for n in[1,5,9,13]*(max(b)<11):
  o=[(i<<2*c)%17-1for i in range(n,n+4)]
  for i,b[i]in zip(o,s(*[b[i]for i in o if b[i]])):0
 if a!=b:e=[i for i in range(16)if b[i]<1];b[e[c//40%len(e)]]=c%40//36+1
 return 11in b or 2*all(b+[(b[i]-b[i+4])*(b[i*4//3]-b[i*4//3+1])for i in range(12)])
