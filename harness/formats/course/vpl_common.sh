#!/bin/bash
# What a vpl_run.sh expects of Moodle VPL's common_script.sh.
# shellcheck disable=SC2034

if [[ -f vpl_environment.sh ]]; then
  # shellcheck disable=SC1091
  . ./vpl_environment.sh
fi

# The student's files are all but those that are listed as the teacher's.
VPL_SUBFILES=$(find . -type f ! -name '.*' -printf '%P\n' | grep -vxFf vpl_provided.txt | sort)
number=0
while read -r name; do declare "VPL_SUBFILE$((number++))=$name"; done <<<"$VPL_SUBFILES"

check_program() {
  for PROGRAM in "$@"; do
    if PROGRAMPATH=$(command -v "$PROGRAM"); then return; fi
  done
  PROGRAM=
  if [[ ${*: -1} == NOERROR ]]; then return 1; fi
  "$1"
  exit
}

get_source_files() {
  local endings
  endings=$(IFS='|' && echo "$*")
  SOURCE_FILES=$({ echo "$VPL_SUBFILES" && cat vpl_provided.txt; } | grep -E "\.($endings)$")
  SOURCE_FILE0=${SOURCE_FILES%%$'\n'*}
  SOURCE_FILES_LINE=${SOURCE_FILES// /\\ }
  SOURCE_FILES_LINE=${SOURCE_FILES_LINE//$'\n'/ }
  [[ $SOURCE_FILES ]]
}

get_first_source_file() {
  FIRST_SOURCE_FILE=$(get_source_files "$@" && echo "$SOURCE_FILE0")
}

generate_file_of_files() {
  local name
  while read -r name; do echo "\"$name\""; done <<<"$SOURCE_FILES" >"$1"
}

apply_run_mode() { :; }
wait_end() { :; }

if [[ -f pre_vpl_run.sh ]] && grep -qx pre_vpl_run.sh vpl_provided.txt; then
  bash pre_vpl_run.sh
  rm pre_vpl_run.sh
fi
