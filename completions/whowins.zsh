#compdef whowins
# The program itself lists what fits: a pattern for files, and then a word on each line.
local -a lines offers
local missing=1
lines=("${(@f)$(${(Q)words[1]} --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)}")
offers=(${lines[2,-1]})
compadd -- ${offers:#*=} && missing=0
compadd -Q -S '' -- ${(M)offers:#*=} && missing=0
[[ -n $lines[1] ]] && _files -g "$lines[1]" && missing=0
return missing
