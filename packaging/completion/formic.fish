# Completes formic's commands, options, games and house bots, by asking formic.

function __formic_choices
    formic complete -- (commandline --current-process --cut-at-cursor | string join ' ') 2>/dev/null
end

complete --command formic --condition 'count (__formic_choices) >/dev/null' --no-files --arguments '(__formic_choices)'
