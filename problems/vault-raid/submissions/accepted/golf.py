def f(E,L,s):
 G={}
 for u,v in E+[e[::-1]for e in E]:G[u]=G.get(u,{v})|{v}
 W={u:{u}for u in G};V=0
 while V!=W:V=W;W={t:{e for D in[{t}.union(*map(V.get,G[t]))]for e in G if G[e]<=D}|{t}for t in G}
 return len(W[s]&{*L}and L)