import re
s='-'*48
def f(c):
 global s
 if m:=re.match('(.{8})*'+'.'*c+'-',s):i=m.end();p=str(s.count('-')%2);s=s[:i-1]+p+s[i:];s*=not any(re.search(('.'*d).join(p*4),s)for d in(0,6,7,8));return i*7//8,p,''==s
