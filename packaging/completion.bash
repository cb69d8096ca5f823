# Completion for gpuquiz in bash. The program itself lists the candidates.
_gpuquiz() {
    mapfile -t COMPREPLY < <(gpuquiz --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _gpuquiz gpuquiz
