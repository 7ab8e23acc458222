# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_remarq_global_optspecs
    string join \n project= color= v/verbose h/help V/version
end

function __fish_remarq_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_remarq_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_remarq_using_subcommand
    set -l cmd (__fish_remarq_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c remarq -n "__fish_remarq_needs_command" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_needs_command" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_needs_command" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_needs_command" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_needs_command" -s V -l version -d 'Print version'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "preview" -d 'Open a dev server or a folder with the overlay added'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "init" -d 'Set this project up: its config, your editors and your app\'s build plugin'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "doctor" -d 'Find out what is wrong, and how to put it right'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "list" -d 'List annotations, oldest first'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "show" -d 'Show one annotation: its source, origins, thread and history'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "tasks" -d 'List the backlog\'s tickets, or print one'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "watch" -d 'Follow changes live, wait for work, or run a command for each annotation'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "board" -d 'Open the review board, paired'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "review" -d 'Go through the fixes that wait for your verdict'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "verify" -d 'Confirm that a fix is right; only at a terminal'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "reject" -d 'Send a fix back with a reason; only at a terminal'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "diff" -d 'Print what a fix changed in the code, as a patch for `git apply`'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "undo" -d 'Take a fix out of the working files again'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "reply" -d 'Add to an annotation\'s thread'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "acknowledge" -d 'Claim a pending annotation before working on it'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "claim-fix" -d 'Report that an annotation is fixed, for a person to verify'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "release" -d 'Give a claim back to the queue'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "retry" -d 'Offer what agents could not do to them again'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "dismiss" -d 'Close an annotation without a fix'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "submit" -d 'Send a draft to the queue'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "reopen" -d 'Put a verified or dismissed annotation back in the queue'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "export" -d 'Print all annotations, to keep or to pass on'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "import" -d 'Merge an export or a store file, from remarq or web-remarq'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "cloud" -d 'Share one queue with a team, through Supabase'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "serve-mcp" -d 'Run the MCP server that an editor starts'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "serve" -d 'Run the HTTP endpoint alone'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "pair-token" -d 'Print or replace the token that pairs a page'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "take-store" -d 'Make this system the one that writes a store in a shared folder'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "prompt" -d 'Print a prompt, for agents whose editor has no MCP prompts'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "completions" -d 'Print a completion script for a shell'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "manifest" -d 'Look up elements in the project\'s source'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "plugin" -d 'What the build plugins run'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "keep-job" -d 'What a worker runs its command under'
complete -c remarq -n "__fish_remarq_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c remarq -n "__fish_remarq_using_subcommand preview" -l port -d 'The port to serve on; 0 for any free one [default: the same for a project each time]' -r
complete -c remarq -n "__fish_remarq_using_subcommand preview" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand preview" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand preview" -l no-open -d 'Do not open the browser'
complete -c remarq -n "__fish_remarq_using_subcommand preview" -l lan -d 'Let devices on your network open the page, and show a QR code that pairs one'
complete -c remarq -n "__fish_remarq_using_subcommand preview" -l apply -d 'For this run, let the composer\'s Apply write tried words and styles into your files'
complete -c remarq -n "__fish_remarq_using_subcommand preview" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand preview" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand init" -l editor -d 'Register with this editor; repeat it for several [default: those in use]' -r -f -a "claude\t''
cursor\t''
vscode\t''
codex\t''
gemini\t''
zed\t''
windsurf\t''"
complete -c remarq -n "__fish_remarq_using_subcommand init" -l app -d 'Add the build plugin to the app in this folder [default: the one found]' -r -f -a "(__fish_complete_directories)"
complete -c remarq -n "__fish_remarq_using_subcommand init" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand init" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand init" -s y -l yes -d 'Ask nothing, and take what was detected'
complete -c remarq -n "__fish_remarq_using_subcommand init" -l apply -d 'Let the composer\'s Apply write tried words and styles into your files; --yes alone does not'
complete -c remarq -n "__fish_remarq_using_subcommand init" -l no-apply -d 'Switch Apply off'
complete -c remarq -n "__fish_remarq_using_subcommand init" -l dry-run -d 'Show the changes, and make none'
complete -c remarq -n "__fish_remarq_using_subcommand init" -l cloud -d 'Join a team\'s Supabase project; with --remove, leave it and change nothing else'
complete -c remarq -n "__fish_remarq_using_subcommand init" -l remove -d 'Take init\'s edits out again; the annotations stay'
complete -c remarq -n "__fish_remarq_using_subcommand init" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand init" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand init" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand doctor" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand doctor" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand doctor" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand doctor" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand doctor" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand list" -l status -d 'Only this status; repeat it for several' -r -f -a "draft\t''
pending\t''
in_progress\t''
fixed_unverified\t''
verified\t''
dismissed\t''"
complete -c remarq -n "__fish_remarq_using_subcommand list" -l route -d 'Only this route: the URL\'s path and hash' -r
complete -c remarq -n "__fish_remarq_using_subcommand list" -l file -d 'Only source files whose path contains this' -r
complete -c remarq -n "__fish_remarq_using_subcommand list" -l viewport -d 'Only this viewport width, to the hundred' -r
complete -c remarq -n "__fish_remarq_using_subcommand list" -l search -d 'Search comments, replies, element text, components and files; the best match comes first' -r
complete -c remarq -n "__fish_remarq_using_subcommand list" -l limit -d 'How many to show' -r
complete -c remarq -n "__fish_remarq_using_subcommand list" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand list" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand list" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand list" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand list" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand show" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand show" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand show" -l all-origins -d 'List every origin, not only the likeliest'
complete -c remarq -n "__fish_remarq_using_subcommand show" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand show" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand show" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand tasks" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand tasks" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand tasks" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand tasks" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand tasks" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand watch" -l exec -d 'Make this command a worker' -r
complete -c remarq -n "__fish_remarq_using_subcommand watch" -l jobs -d 'How many commands may run at once; fixes that are likely to edit one file take turns' -r
complete -c remarq -n "__fish_remarq_using_subcommand watch" -l timeout -d 'End a command as failed after this long, such as 90s, 10m or 2h; 0 for no limit' -r
complete -c remarq -n "__fish_remarq_using_subcommand watch" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand watch" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand watch" -l once -d 'Wait until something is pending, print it and exit; with --exec, exit after one run, with 1 if it failed'
complete -c remarq -n "__fish_remarq_using_subcommand watch" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand watch" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand watch" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand board" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand board" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand board" -l no-open -d 'Only print the link'
complete -c remarq -n "__fish_remarq_using_subcommand board" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand board" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand review" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand review" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand review" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand review" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand verify" -l reason -d 'Why; a rejection asks for it otherwise' -r
complete -c remarq -n "__fish_remarq_using_subcommand verify" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand verify" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand verify" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand verify" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand reject" -l reason -d 'Why; a rejection asks for it otherwise' -r
complete -c remarq -n "__fish_remarq_using_subcommand reject" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand reject" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand reject" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand reject" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand diff" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand diff" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand diff" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand diff" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand diff" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand undo" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand undo" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand undo" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand undo" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand undo" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand reply" -l actor -d 'Who is acting' -r -f -a "agent\t''
developer\t''"
complete -c remarq -n "__fish_remarq_using_subcommand reply" -l operation-id -d 'Makes the command safe to repeat: the same id does nothing the second time' -r
complete -c remarq -n "__fish_remarq_using_subcommand reply" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand reply" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand reply" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand reply" -l question -d 'Claim the annotation and wait for a person\'s answer'
complete -c remarq -n "__fish_remarq_using_subcommand reply" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand reply" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand acknowledge" -l actor -d 'Who is acting' -r -f -a "agent\t''
developer\t''"
complete -c remarq -n "__fish_remarq_using_subcommand acknowledge" -l operation-id -d 'Makes the command safe to repeat: the same id does nothing the second time' -r
complete -c remarq -n "__fish_remarq_using_subcommand acknowledge" -l reason -d 'Why, for the history' -r
complete -c remarq -n "__fish_remarq_using_subcommand acknowledge" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand acknowledge" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand acknowledge" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand acknowledge" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand acknowledge" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand claim-fix" -l actor -d 'Who is acting' -r -f -a "agent\t''
developer\t''"
complete -c remarq -n "__fish_remarq_using_subcommand claim-fix" -l operation-id -d 'Makes the command safe to repeat: the same id does nothing the second time' -r
complete -c remarq -n "__fish_remarq_using_subcommand claim-fix" -l reason -d 'Why, for the history' -r
complete -c remarq -n "__fish_remarq_using_subcommand claim-fix" -l summary -d 'What the fix changed, for whoever verifies it' -r
complete -c remarq -n "__fish_remarq_using_subcommand claim-fix" -l file -d 'A path that the fix touched, from the project\'s folder; repeat it for each. Others are left out of its diff' -r
complete -c remarq -n "__fish_remarq_using_subcommand claim-fix" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand claim-fix" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand claim-fix" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand claim-fix" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand claim-fix" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand release" -l actor -d 'Who is acting' -r -f -a "agent\t''
developer\t''"
complete -c remarq -n "__fish_remarq_using_subcommand release" -l operation-id -d 'Makes the command safe to repeat: the same id does nothing the second time' -r
complete -c remarq -n "__fish_remarq_using_subcommand release" -l reason -d 'Why, for the history' -r
complete -c remarq -n "__fish_remarq_using_subcommand release" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand release" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand release" -l stalled -d 'Every claim whose agent has ended or gone quiet'
complete -c remarq -n "__fish_remarq_using_subcommand release" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand release" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand release" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand retry" -l actor -d 'Who is acting' -r -f -a "agent\t''
developer\t''"
complete -c remarq -n "__fish_remarq_using_subcommand retry" -l operation-id -d 'Makes the command safe to repeat: the same id does nothing the second time' -r
complete -c remarq -n "__fish_remarq_using_subcommand retry" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand retry" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand retry" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand retry" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand retry" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand dismiss" -l actor -d 'Who is acting' -r -f -a "agent\t''
developer\t''"
complete -c remarq -n "__fish_remarq_using_subcommand dismiss" -l operation-id -d 'Makes the command safe to repeat: the same id does nothing the second time' -r
complete -c remarq -n "__fish_remarq_using_subcommand dismiss" -l reason -d 'Why, for the history' -r
complete -c remarq -n "__fish_remarq_using_subcommand dismiss" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand dismiss" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand dismiss" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand dismiss" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand dismiss" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand submit" -l actor -d 'Who is acting' -r -f -a "agent\t''
developer\t''"
complete -c remarq -n "__fish_remarq_using_subcommand submit" -l operation-id -d 'Makes the command safe to repeat: the same id does nothing the second time' -r
complete -c remarq -n "__fish_remarq_using_subcommand submit" -l reason -d 'Why, for the history' -r
complete -c remarq -n "__fish_remarq_using_subcommand submit" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand submit" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand submit" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand submit" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand submit" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand reopen" -l actor -d 'Who is acting' -r -f -a "agent\t''
developer\t''"
complete -c remarq -n "__fish_remarq_using_subcommand reopen" -l operation-id -d 'Makes the command safe to repeat: the same id does nothing the second time' -r
complete -c remarq -n "__fish_remarq_using_subcommand reopen" -l reason -d 'Why, for the history' -r
complete -c remarq -n "__fish_remarq_using_subcommand reopen" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand reopen" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand reopen" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand reopen" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand reopen" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand export" -l format -d 'json is the store, with threads and images; md is for reading; agent has the open ones in full' -r -f -a "json\t''
md\t''
agent\t''"
complete -c remarq -n "__fish_remarq_using_subcommand export" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand export" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand export" -l json -d 'The same as --format json'
complete -c remarq -n "__fish_remarq_using_subcommand export" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand export" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand import" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand import" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand import" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand import" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand import" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and not __fish_seen_subcommand_from sql gen-key push pull overlay help" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and not __fish_seen_subcommand_from sql gen-key push pull overlay help" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and not __fish_seen_subcommand_from sql gen-key push pull overlay help" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and not __fish_seen_subcommand_from sql gen-key push pull overlay help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and not __fish_seen_subcommand_from sql gen-key push pull overlay help" -f -a "sql" -d 'Print the script that prepares the database'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and not __fish_seen_subcommand_from sql gen-key push pull overlay help" -f -a "gen-key" -d 'Make a project key, and the statement that registers it'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and not __fish_seen_subcommand_from sql gen-key push pull overlay help" -f -a "push" -d 'Copy the local store\'s annotations and decks to the team\'s'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and not __fish_seen_subcommand_from sql gen-key push pull overlay help" -f -a "pull" -d 'Copy the team\'s annotations and decks to the local store'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and not __fish_seen_subcommand_from sql gen-key push pull overlay help" -f -a "overlay" -d 'Write the overlay\'s files into a site, for static hosting'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and not __fish_seen_subcommand_from sql gen-key push pull overlay help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from sql" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from sql" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from sql" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from sql" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from gen-key" -l name -d 'The project\'s name in the database' -r
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from gen-key" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from gen-key" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from gen-key" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from gen-key" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from gen-key" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from push" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from push" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from push" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from push" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from push" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from pull" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from pull" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from pull" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from pull" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from pull" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from overlay" -l url -d 'Supabase\'s address, for a build that has no project key [default: team mode\'s]' -r
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from overlay" -l anon-key -d 'Supabase\'s publishable key [default: team mode\'s]' -r
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from overlay" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from overlay" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from overlay" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from overlay" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from overlay" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from help" -f -a "sql" -d 'Print the script that prepares the database'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from help" -f -a "gen-key" -d 'Make a project key, and the statement that registers it'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from help" -f -a "push" -d 'Copy the local store\'s annotations and decks to the team\'s'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from help" -f -a "pull" -d 'Copy the team\'s annotations and decks to the local store'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from help" -f -a "overlay" -d 'Write the overlay\'s files into a site, for static hosting'
complete -c remarq -n "__fish_remarq_using_subcommand cloud; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c remarq -n "__fish_remarq_using_subcommand serve-mcp" -l tools -d 'Which set of tools to offer' -r -f -a "remarq\t''
domscribe\t''"
complete -c remarq -n "__fish_remarq_using_subcommand serve-mcp" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand serve-mcp" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand serve-mcp" -l exclusive -d 'Exit with an error if another process hosts the endpoint'
complete -c remarq -n "__fish_remarq_using_subcommand serve-mcp" -l channel -d 'Announce new annotations through Claude Code\'s channel (a preview)'
complete -c remarq -n "__fish_remarq_using_subcommand serve-mcp" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand serve-mcp" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand serve" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand serve" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand serve" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand serve" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand pair-token" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand pair-token" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand pair-token" -l rotate -d 'Make a new token, and print it'
complete -c remarq -n "__fish_remarq_using_subcommand pair-token" -l set -d 'Read a token of your own, without echo or from a pipe'
complete -c remarq -n "__fish_remarq_using_subcommand pair-token" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand pair-token" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand take-store" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand take-store" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand take-store" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand take-store" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand prompt" -l tools -d 'The set of tools that it should name' -r -f -a "remarq\t''
domscribe\t''"
complete -c remarq -n "__fish_remarq_using_subcommand prompt" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand prompt" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand prompt" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand prompt" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand completions" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand completions" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand completions" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand completions" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand manifest" -l file -d 'Elements in this file, or in files whose path contains this' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand manifest" -l component -d 'Elements written in this component' -r
complete -c remarq -n "__fish_remarq_using_subcommand manifest" -l tag -d 'Elements with this tag, or uses of this component' -r
complete -c remarq -n "__fish_remarq_using_subcommand manifest" -l id -d 'The element with this data-ds value; may be repeated' -r
complete -c remarq -n "__fish_remarq_using_subcommand manifest" -l at -d 'The element that starts on this line, with what an open page shows for it' -r
complete -c remarq -n "__fish_remarq_using_subcommand manifest" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand manifest" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand manifest" -l json -d 'Print JSON'
complete -c remarq -n "__fish_remarq_using_subcommand manifest" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand manifest" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and not __fish_seen_subcommand_from install run help" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and not __fish_seen_subcommand_from install run help" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and not __fish_seen_subcommand_from install run help" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and not __fish_seen_subcommand_from install run help" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and not __fish_seen_subcommand_from install run help" -f -a "install" -d 'Copy the plugins into the app in the current folder, and print where they are'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and not __fish_seen_subcommand_from install run help" -f -a "run" -d 'Answer a plugin\'s requests until standard input ends'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and not __fish_seen_subcommand_from install run help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from install" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from install" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from install" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from install" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from run" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from run" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from run" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from run" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "install" -d 'Copy the plugins into the app in the current folder, and print where they are'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "run" -d 'Answer a plugin\'s requests until standard input ends'
complete -c remarq -n "__fish_remarq_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c remarq -n "__fish_remarq_using_subcommand keep-job" -l project -d 'The project\'s folder [default: the nearest one upward with .remarq/ or .git]' -r -F
complete -c remarq -n "__fish_remarq_using_subcommand keep-job" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c remarq -n "__fish_remarq_using_subcommand keep-job" -s v -l verbose -d 'Log to standard error'
complete -c remarq -n "__fish_remarq_using_subcommand keep-job" -s h -l help -d 'Print help'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "preview" -d 'Open a dev server or a folder with the overlay added'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "init" -d 'Set this project up: its config, your editors and your app\'s build plugin'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "doctor" -d 'Find out what is wrong, and how to put it right'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "list" -d 'List annotations, oldest first'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "show" -d 'Show one annotation: its source, origins, thread and history'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "tasks" -d 'List the backlog\'s tickets, or print one'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "watch" -d 'Follow changes live, wait for work, or run a command for each annotation'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "board" -d 'Open the review board, paired'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "review" -d 'Go through the fixes that wait for your verdict'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "verify" -d 'Confirm that a fix is right; only at a terminal'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "reject" -d 'Send a fix back with a reason; only at a terminal'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "diff" -d 'Print what a fix changed in the code, as a patch for `git apply`'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "undo" -d 'Take a fix out of the working files again'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "reply" -d 'Add to an annotation\'s thread'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "acknowledge" -d 'Claim a pending annotation before working on it'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "claim-fix" -d 'Report that an annotation is fixed, for a person to verify'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "release" -d 'Give a claim back to the queue'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "retry" -d 'Offer what agents could not do to them again'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "dismiss" -d 'Close an annotation without a fix'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "submit" -d 'Send a draft to the queue'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "reopen" -d 'Put a verified or dismissed annotation back in the queue'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "export" -d 'Print all annotations, to keep or to pass on'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "import" -d 'Merge an export or a store file, from remarq or web-remarq'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "cloud" -d 'Share one queue with a team, through Supabase'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "serve-mcp" -d 'Run the MCP server that an editor starts'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "serve" -d 'Run the HTTP endpoint alone'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "pair-token" -d 'Print or replace the token that pairs a page'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "take-store" -d 'Make this system the one that writes a store in a shared folder'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "prompt" -d 'Print a prompt, for agents whose editor has no MCP prompts'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "completions" -d 'Print a completion script for a shell'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "manifest" -d 'Look up elements in the project\'s source'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "plugin" -d 'What the build plugins run'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "keep-job" -d 'What a worker runs its command under'
complete -c remarq -n "__fish_remarq_using_subcommand help; and not __fish_seen_subcommand_from preview init doctor list show tasks watch board review verify reject diff undo reply acknowledge claim-fix release retry dismiss submit reopen export import cloud serve-mcp serve pair-token take-store prompt completions manifest plugin keep-job help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c remarq -n "__fish_remarq_using_subcommand help; and __fish_seen_subcommand_from cloud" -f -a "sql" -d 'Print the script that prepares the database'
complete -c remarq -n "__fish_remarq_using_subcommand help; and __fish_seen_subcommand_from cloud" -f -a "gen-key" -d 'Make a project key, and the statement that registers it'
complete -c remarq -n "__fish_remarq_using_subcommand help; and __fish_seen_subcommand_from cloud" -f -a "push" -d 'Copy the local store\'s annotations and decks to the team\'s'
complete -c remarq -n "__fish_remarq_using_subcommand help; and __fish_seen_subcommand_from cloud" -f -a "pull" -d 'Copy the team\'s annotations and decks to the local store'
complete -c remarq -n "__fish_remarq_using_subcommand help; and __fish_seen_subcommand_from cloud" -f -a "overlay" -d 'Write the overlay\'s files into a site, for static hosting'
complete -c remarq -n "__fish_remarq_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "install" -d 'Copy the plugins into the app in the current folder, and print where they are'
complete -c remarq -n "__fish_remarq_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "run" -d 'Answer a plugin\'s requests until standard input ends'
