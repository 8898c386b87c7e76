b=Array(99).fill(2);w=0;p=1;h=c=>(h[c]??=6)*!w&&[c+=--h[c]*7,b[c*7%48]=p^=1,w=[0,5,6,7].some(d=>b.join``.match(`(${p}.{${d}}){4}`))]
