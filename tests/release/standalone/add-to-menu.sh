#!/bin/sh
# Puts the Brickout in this folder on your desktop's menu. Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/brickout.desktop"
    # A desktop entry wants these characters escaped, and then each backslash doubled.
    printf '%s\n' "$here/brickout" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g; s/.*/Exec="&"/'
    printf 'Icon=%s\n' "$here/brickout.png" | sed 's/\\/\\\\/g'
} > "$menu/brickout.desktop"
printf 'Brickout is on the menu. To take it off, delete %s\n' "$menu/brickout.desktop"
