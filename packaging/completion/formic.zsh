#compdef formic
# Completes formic's commands, options, games and house bots, by asking formic.

local -a choices
choices=(${(f)"$(${~words[1]} complete -- "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
choices=(${choices//:/\\:})
choices=(${${choices/$'\t'/:}%:})
_describe formic choices || _files
