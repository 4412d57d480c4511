# shellcheck shell=bash
# Completes smallptcl's commands, options and values. `smallptcl generate bash` prints this script,
# with a table at its end that is made from the options.

_smallptcl() {
  # Bash splits COMP_WORDS at every =, which the names of cases hold, so the line is read again.
  local line=${COMP_LINE:0:COMP_POINT}
  local word=${line##* } command='' before offer each
  before=${line%"$word"}
  before=${before%"${before##*[! ]}"}
  local previous=${before##* }

  for each in $(_smallptcl_table commands); do
    [[ ${COMP_WORDS[1]} == "$each" && $before == *' '* ]] && command=$each
  done
  if [[ $word == --*=* ]]; then
    previous=${word%%=*} word=${word#*=}
  fi
  if offer=$(_smallptcl_table "$command $previous"); then
    :
  elif [[ $word == -* ]]; then
    offer=$(_smallptcl_table "$command:options")
  else
    offer=$(_smallptcl_table "$command:positional")
    [[ $before == *' '* ]] || offer+=" $(_smallptcl_table commands)"
  fi

  [[ $offer == *'<cases>'* ]] && offer+=" $("${COMP_WORDS[0]/#\~/$HOME}" verify --full --list 2> /dev/null)"
  COMPREPLY=()
  while IFS= read -r each; do
    [[ $each == "$word"* && $each != '<'* && -n $each ]] && COMPREPLY+=("${each#"${word%"${word##*=}"}"}")
  done <<< "${offer// /$'\n'}"

  if [[ $offer == *'<files>'* ]]; then
    # With no word to offer, the shell's own completion of file names takes over.
    compopt -o default -o filenames 2> /dev/null
    if ((${#COMPREPLY[@]} > 0)); then
      while IFS= read -r each; do COMPREPLY+=("$each"); done < <(compgen -f -- "$word")
      [[ $offer == *'<cases>'* ]] && compopt +o filenames 2> /dev/null
    fi
  fi
  return 0
}
complete -F _smallptcl smallptcl
