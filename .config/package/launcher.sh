#!/bin/sh
app="$(dirname "$(readlink -f "$0" 2>/dev/null || echo "$0")")/app"
# Who has allowed this launcher should not be asked again for each file beside it.
[ "$(uname)" = Darwin ] && xattr -dr com.apple.quarantine "$app" 2>/dev/null
set -- "$app/node" "$app/dist/server/cli/main.js" serve --open --log-level warn "$@"
# With no window to keep open, signals should reach the server itself.
[ -t 0 ] || exec "$@"
"$@" && exit
printf '\nGridroom has stopped, for the reason above. Your rooms are kept.\nPress Enter to close this window. '
read -r _
exit 1
