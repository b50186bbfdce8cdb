# Types its argument and a Tab at an interactive zsh, and prints the line as zsh leaves it.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'autoload compinit; compinit -D -u; source <(deadfall completion zsh)'
zpty -w shell 'finish() { print -r -- $BUFFER >line; exit }; zle -N finish; bindkey "^X" finish; echo rea""dy'
zpty -r shell seen '*ready*'
zpty -w -n shell "$1"$'\t\C-x'
while zpty -r shell seen; do :; done
cat line
