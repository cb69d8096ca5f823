#compdef gpuquiz
# Completion for gpuquiz in zsh. The program itself lists the candidates.
local -a candidates=(${(f)"$(gpuquiz --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
compadd -a candidates || _files
