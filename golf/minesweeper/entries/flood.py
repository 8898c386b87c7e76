g=lambda b:2*(14in b)or not{9,11}&{*b}
def f(c,b):
 v=g(b)or b[c%64]
 if v>8<c-55:b[c-64]=-~v%4+9;v=0
 if v==10<min(b)+2:b[[x%2for x in b].index(1)]+=1;v=b[c]=9
 if v==10:b[:]=[x+3*(x==v)for x in b];b[c]=14
 if v==9:n=[j for j in range(64)if abs(j%8-c%8)<2>abs(j//8-c//8)];b[c]=k=sum(b[j]in(10,12)for j in n);k or[f(j,b)for j in n]
 return g(b)
