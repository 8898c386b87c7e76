def f(c,b=[8]*48):
 if r:=sum(b[c::8])&56:p=b[c:=c+r-8]=sum(b)%3;return c-c//8,p,[b.clear()for d in b'	'if b'%c'%p*4in bytes(b[c%d::d])]
