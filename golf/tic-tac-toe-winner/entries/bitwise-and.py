lambda b:max(b[x%7]&b[x%9]&b[x%13]for x in b'"TUV:p')
