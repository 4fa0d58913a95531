# shellcheck shell=bash
# Bash completion for skerry. It takes the commands, options and choices from the program's help.

_skerry() {
  local program=$1 word=$2 before=$3 words
  if ((COMP_CWORD == 1)); then
    words="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  elif [[ $word == -* ]]; then
    words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^  -/ { print $1 }')
  else
    words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      awk -v option="$before" '/^  -/ && $1 == option && $2 ~ /\|/ { gsub(/\|/, " ", $2); print $2 }')
  fi
  # With no word to offer, the shell completes a file's name.
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _skerry skerry
