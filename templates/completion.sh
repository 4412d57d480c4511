# shellcheck shell=bash
# Completes smallptcl's commands, options and values. `smallptcl generate bash` prints this script,
# with a table at its end that is made from the options.

# Splits the line before the cursor into `words`, without their quotes. COMP_WORDS will not do, since
# Bash splits it at every =, which the names of cases hold. `kept` is the length of the last word's
# start that Bash leaves in place: up to an open quote, or else to the last =.
_smallptcl_split() {
  local line=${COMP_LINE:0:COMP_POINT} i letter word='' quote='' before_quote=0
  words=() kept=0
  for ((i = 0; i < ${#line}; i++)); do
    letter=${line:i:1}
    if [[ $letter == "$quote" ]]; then
      quote=''
    elif [[ $letter == "\\" && $quote != "'" ]]; then
      i=$((i + 1))
      word+=${line:i:1}
    elif [[ -n $quote ]]; then
      word+=$letter
    elif [[ $letter == [\'\"] ]]; then
      quote=$letter before_quote=${#word}
    elif [[ $letter == [[:space:]] ]]; then
      [[ -z $word ]] || words+=("$word")
      word='' kept=0
    else
      word+=$letter
      [[ $letter != [=:] ]] || kept=${#word}
    fi
  done
  [[ -z $quote ]] || kept=$before_quote
  words+=("$word")
}

_smallptcl() {
  local words kept command='' lead='' offer each found=()
  _smallptcl_split
  local word=${words[-1]} previous=${words[-2]}
  for each in $(_smallptcl_table commands); do
    if ((${#words[@]} > 2)) && [[ ${words[1]} == "$each" ]]; then command=$each; fi
  done
  if [[ $word == --*=* ]]; then
    previous=${word%%=*} lead=${word%%=*}= word=${word#*=}
  fi

  if ! offer=$(_smallptcl_table "$command $previous"); then
    offer=$(_smallptcl_table "$command:positional")
    ((${#words[@]} > 2)) || offer+=" $(_smallptcl_table commands)"
    [[ $word != -* ]] || offer=$(_smallptcl_table "$command:options")
  fi
  if [[ $offer == *'<cases>'* ]]; then
    offer+=" $("${words[0]/#\~/$HOME}" verify --full --list 2> /dev/null)"
  fi
  while IFS= read -r each; do
    if [[ -n $each && $each != '<'* && $each == "$word"* ]]; then found+=("$each"); fi
  done <<< "${offer// /$'\n'}"

  if [[ $offer == *'<files>'* ]]; then
    # With nothing else to offer, the shell's own completion of file names takes over.
    compopt -o default 2> /dev/null
    if ((${#found[@]} > 0)); then
      while IFS= read -r each; do
        found+=("$each")
        compopt -o filenames 2> /dev/null
      done < <(compgen -f -- "$word")
    fi
  fi
  COMPREPLY=()
  for each in "${found[@]}"; do
    each=$lead$each
    COMPREPLY+=("${each:kept}")
  done
}
complete -F _smallptcl smallptcl
