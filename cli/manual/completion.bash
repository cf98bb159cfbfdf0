# Completion of miner's commands, options and their values for bash.
# shellcheck shell=bash

_miner() {
  # What may follow a command, or one of its options. Nothing listed means a file name.
  local -A words=(
    # @WORDS@
  )
  local path=miner word choices
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $word != -* && -n ${words["$path $word"]+known} ]]; then path+=" $word"; fi
  done
  if [[ $previous == -* && -n ${words["$path $previous"]+known} ]]; then
    choices=${words["$path $previous"]}
  else
    for word in ${words[$path]}; do
      if [[ $word != -* || $current == -* ]]; then choices+=" $word"; fi
    done
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _miner miner
