
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'remarq' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'remarq'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'remarq' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('preview', 'preview', [CompletionResultType]::ParameterValue, 'Open a dev server or a folder with the overlay added')
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Set this project up: its config, your editors and your app''s build plugin')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Find out what is wrong, and how to put it right')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List annotations, oldest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show one annotation: its source, origins, thread and history')
            [CompletionResult]::new('tasks', 'tasks', [CompletionResultType]::ParameterValue, 'List the backlog''s tickets, or print one')
            [CompletionResult]::new('watch', 'watch', [CompletionResultType]::ParameterValue, 'Follow changes live, wait for work, or run a command for each annotation')
            [CompletionResult]::new('board', 'board', [CompletionResultType]::ParameterValue, 'Open the review board, paired')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Go through the fixes that wait for your verdict')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Confirm that a fix is right; only at a terminal')
            [CompletionResult]::new('reject', 'reject', [CompletionResultType]::ParameterValue, 'Send a fix back with a reason; only at a terminal')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Print what a fix changed in the code, as a patch for `git apply`')
            [CompletionResult]::new('undo', 'undo', [CompletionResultType]::ParameterValue, 'Take a fix out of the working files again')
            [CompletionResult]::new('reply', 'reply', [CompletionResultType]::ParameterValue, 'Add to an annotation''s thread')
            [CompletionResult]::new('acknowledge', 'acknowledge', [CompletionResultType]::ParameterValue, 'Claim a pending annotation before working on it')
            [CompletionResult]::new('claim-fix', 'claim-fix', [CompletionResultType]::ParameterValue, 'Report that an annotation is fixed, for a person to verify')
            [CompletionResult]::new('release', 'release', [CompletionResultType]::ParameterValue, 'Give a claim back to the queue')
            [CompletionResult]::new('retry', 'retry', [CompletionResultType]::ParameterValue, 'Offer what agents could not do to them again')
            [CompletionResult]::new('dismiss', 'dismiss', [CompletionResultType]::ParameterValue, 'Close an annotation without a fix')
            [CompletionResult]::new('submit', 'submit', [CompletionResultType]::ParameterValue, 'Send a draft to the queue')
            [CompletionResult]::new('reopen', 'reopen', [CompletionResultType]::ParameterValue, 'Put a verified or dismissed annotation back in the queue')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Print all annotations, to keep or to pass on')
            [CompletionResult]::new('import', 'import', [CompletionResultType]::ParameterValue, 'Merge an export or a store file, from remarq or web-remarq')
            [CompletionResult]::new('cloud', 'cloud', [CompletionResultType]::ParameterValue, 'Share one queue with a team, through Supabase')
            [CompletionResult]::new('serve-mcp', 'serve-mcp', [CompletionResultType]::ParameterValue, 'Run the MCP server that an editor starts')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Run the HTTP endpoint alone')
            [CompletionResult]::new('pair-token', 'pair-token', [CompletionResultType]::ParameterValue, 'Print or replace the token that pairs a page')
            [CompletionResult]::new('take-store', 'take-store', [CompletionResultType]::ParameterValue, 'Make this system the one that writes a store in a shared folder')
            [CompletionResult]::new('prompt', 'prompt', [CompletionResultType]::ParameterValue, 'Print a prompt, for agents whose editor has no MCP prompts')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script for a shell')
            [CompletionResult]::new('manifest', 'manifest', [CompletionResultType]::ParameterValue, 'Look up elements in the project''s source')
            [CompletionResult]::new('plugin', 'plugin', [CompletionResultType]::ParameterValue, 'What the build plugins run')
            [CompletionResult]::new('keep-job', 'keep-job', [CompletionResultType]::ParameterValue, 'What a worker runs its command under')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'remarq;preview' {
            [CompletionResult]::new('--port', '--port', [CompletionResultType]::ParameterName, 'The port to serve on; 0 for any free one [default: the same for a project each time]')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--no-open', '--no-open', [CompletionResultType]::ParameterName, 'Do not open the browser')
            [CompletionResult]::new('--lan', '--lan', [CompletionResultType]::ParameterName, 'Let devices on your network open the page, and show a QR code that pairs one')
            [CompletionResult]::new('--apply', '--apply', [CompletionResultType]::ParameterName, 'For this run, let the composer''s Apply write tried words and styles into your files')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;init' {
            [CompletionResult]::new('--editor', '--editor', [CompletionResultType]::ParameterName, 'Register with this editor; repeat it for several [default: those in use]')
            [CompletionResult]::new('--app', '--app', [CompletionResultType]::ParameterName, 'Add the build plugin to the app in this folder [default: the one found]')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask nothing, and take what was detected')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask nothing, and take what was detected')
            [CompletionResult]::new('--apply', '--apply', [CompletionResultType]::ParameterName, 'Let the composer''s Apply write tried words and styles into your files; --yes alone does not')
            [CompletionResult]::new('--no-apply', '--no-apply', [CompletionResultType]::ParameterName, 'Switch Apply off')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show the changes, and make none')
            [CompletionResult]::new('--cloud', '--cloud', [CompletionResultType]::ParameterName, 'Join a team''s Supabase project; with --remove, leave it and change nothing else')
            [CompletionResult]::new('--remove', '--remove', [CompletionResultType]::ParameterName, 'Take init''s edits out again; the annotations stay')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;doctor' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;list' {
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Only this status; repeat it for several')
            [CompletionResult]::new('--route', '--route', [CompletionResultType]::ParameterName, 'Only this route: the URL''s path and hash')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'Only source files whose path contains this')
            [CompletionResult]::new('--viewport', '--viewport', [CompletionResultType]::ParameterName, 'Only this viewport width, to the hundred')
            [CompletionResult]::new('--search', '--search', [CompletionResultType]::ParameterName, 'Search comments, replies, element text, components and files; the best match comes first')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'How many to show')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;show' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--all-origins', '--all-origins', [CompletionResultType]::ParameterName, 'List every origin, not only the likeliest')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;tasks' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;watch' {
            [CompletionResult]::new('--exec', '--exec', [CompletionResultType]::ParameterName, 'Make this command a worker')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'How many commands may run at once; fixes that are likely to edit one file take turns')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'End a command as failed after this long, such as 90s, 10m or 2h; 0 for no limit')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--once', '--once', [CompletionResultType]::ParameterName, 'Wait until something is pending, print it and exit; with --exec, exit after one run, with 1 if it failed')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;board' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--no-open', '--no-open', [CompletionResultType]::ParameterName, 'Only print the link')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;review' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;verify' {
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'Why; a rejection asks for it otherwise')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;reject' {
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'Why; a rejection asks for it otherwise')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;diff' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;undo' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;reply' {
            [CompletionResult]::new('--actor', '--actor', [CompletionResultType]::ParameterName, 'Who is acting')
            [CompletionResult]::new('--operation-id', '--operation-id', [CompletionResultType]::ParameterName, 'Makes the command safe to repeat: the same id does nothing the second time')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('--question', '--question', [CompletionResultType]::ParameterName, 'Claim the annotation and wait for a person''s answer')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;acknowledge' {
            [CompletionResult]::new('--actor', '--actor', [CompletionResultType]::ParameterName, 'Who is acting')
            [CompletionResult]::new('--operation-id', '--operation-id', [CompletionResultType]::ParameterName, 'Makes the command safe to repeat: the same id does nothing the second time')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'Why, for the history')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;claim-fix' {
            [CompletionResult]::new('--actor', '--actor', [CompletionResultType]::ParameterName, 'Who is acting')
            [CompletionResult]::new('--operation-id', '--operation-id', [CompletionResultType]::ParameterName, 'Makes the command safe to repeat: the same id does nothing the second time')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'Why, for the history')
            [CompletionResult]::new('--summary', '--summary', [CompletionResultType]::ParameterName, 'What the fix changed, for whoever verifies it')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'A path that the fix touched, from the project''s folder; repeat it for each. Others are left out of its diff')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;release' {
            [CompletionResult]::new('--actor', '--actor', [CompletionResultType]::ParameterName, 'Who is acting')
            [CompletionResult]::new('--operation-id', '--operation-id', [CompletionResultType]::ParameterName, 'Makes the command safe to repeat: the same id does nothing the second time')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'Why, for the history')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--stalled', '--stalled', [CompletionResultType]::ParameterName, 'Every claim whose agent has ended or gone quiet')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;retry' {
            [CompletionResult]::new('--actor', '--actor', [CompletionResultType]::ParameterName, 'Who is acting')
            [CompletionResult]::new('--operation-id', '--operation-id', [CompletionResultType]::ParameterName, 'Makes the command safe to repeat: the same id does nothing the second time')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;dismiss' {
            [CompletionResult]::new('--actor', '--actor', [CompletionResultType]::ParameterName, 'Who is acting')
            [CompletionResult]::new('--operation-id', '--operation-id', [CompletionResultType]::ParameterName, 'Makes the command safe to repeat: the same id does nothing the second time')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'Why, for the history')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;submit' {
            [CompletionResult]::new('--actor', '--actor', [CompletionResultType]::ParameterName, 'Who is acting')
            [CompletionResult]::new('--operation-id', '--operation-id', [CompletionResultType]::ParameterName, 'Makes the command safe to repeat: the same id does nothing the second time')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'Why, for the history')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;reopen' {
            [CompletionResult]::new('--actor', '--actor', [CompletionResultType]::ParameterName, 'Who is acting')
            [CompletionResult]::new('--operation-id', '--operation-id', [CompletionResultType]::ParameterName, 'Makes the command safe to repeat: the same id does nothing the second time')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'Why, for the history')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;export' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'json is the store, with threads and images; md is for reading; agent has the open ones in full')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'The same as --format json')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;import' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;cloud' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('sql', 'sql', [CompletionResultType]::ParameterValue, 'Print the script that prepares the database')
            [CompletionResult]::new('gen-key', 'gen-key', [CompletionResultType]::ParameterValue, 'Make a project key, and the statement that registers it')
            [CompletionResult]::new('push', 'push', [CompletionResultType]::ParameterValue, 'Copy the local store''s annotations and decks to the team''s')
            [CompletionResult]::new('pull', 'pull', [CompletionResultType]::ParameterValue, 'Copy the team''s annotations and decks to the local store')
            [CompletionResult]::new('overlay', 'overlay', [CompletionResultType]::ParameterValue, 'Write the overlay''s files into a site, for static hosting')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'remarq;cloud;sql' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;cloud;gen-key' {
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'The project''s name in the database')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;cloud;push' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;cloud;pull' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;cloud;overlay' {
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'Supabase''s address, for a build that has no project key [default: team mode''s]')
            [CompletionResult]::new('--anon-key', '--anon-key', [CompletionResultType]::ParameterName, 'Supabase''s publishable key [default: team mode''s]')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;cloud;help' {
            [CompletionResult]::new('sql', 'sql', [CompletionResultType]::ParameterValue, 'Print the script that prepares the database')
            [CompletionResult]::new('gen-key', 'gen-key', [CompletionResultType]::ParameterValue, 'Make a project key, and the statement that registers it')
            [CompletionResult]::new('push', 'push', [CompletionResultType]::ParameterValue, 'Copy the local store''s annotations and decks to the team''s')
            [CompletionResult]::new('pull', 'pull', [CompletionResultType]::ParameterValue, 'Copy the team''s annotations and decks to the local store')
            [CompletionResult]::new('overlay', 'overlay', [CompletionResultType]::ParameterValue, 'Write the overlay''s files into a site, for static hosting')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'remarq;cloud;help;sql' {
            break
        }
        'remarq;cloud;help;gen-key' {
            break
        }
        'remarq;cloud;help;push' {
            break
        }
        'remarq;cloud;help;pull' {
            break
        }
        'remarq;cloud;help;overlay' {
            break
        }
        'remarq;cloud;help;help' {
            break
        }
        'remarq;serve-mcp' {
            [CompletionResult]::new('--tools', '--tools', [CompletionResultType]::ParameterName, 'Which set of tools to offer')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--exclusive', '--exclusive', [CompletionResultType]::ParameterName, 'Exit with an error if another process hosts the endpoint')
            [CompletionResult]::new('--channel', '--channel', [CompletionResultType]::ParameterName, 'Announce new annotations through Claude Code''s channel (a preview)')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;serve' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;pair-token' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--rotate', '--rotate', [CompletionResultType]::ParameterName, 'Make a new token, and print it')
            [CompletionResult]::new('--set', '--set', [CompletionResultType]::ParameterName, 'Read a token of your own, without echo or from a pipe')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;take-store' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;prompt' {
            [CompletionResult]::new('--tools', '--tools', [CompletionResultType]::ParameterName, 'The set of tools that it should name')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;completions' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;manifest' {
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'Elements in this file, or in files whose path contains this')
            [CompletionResult]::new('--component', '--component', [CompletionResultType]::ParameterName, 'Elements written in this component')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Elements with this tag, or uses of this component')
            [CompletionResult]::new('--id', '--id', [CompletionResultType]::ParameterName, 'The element with this data-ds value; may be repeated')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'The element that starts on this line, with what an open page shows for it')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'remarq;plugin' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Copy the plugins into the app in the current folder, and print where they are')
            [CompletionResult]::new('run', 'run', [CompletionResultType]::ParameterValue, 'Answer a plugin''s requests until standard input ends')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'remarq;plugin;install' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;plugin;run' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;plugin;help' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Copy the plugins into the app in the current folder, and print where they are')
            [CompletionResult]::new('run', 'run', [CompletionResultType]::ParameterValue, 'Answer a plugin''s requests until standard input ends')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'remarq;plugin;help;install' {
            break
        }
        'remarq;plugin;help;run' {
            break
        }
        'remarq;plugin;help;help' {
            break
        }
        'remarq;keep-job' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'The project''s folder [default: the nearest one upward with .remarq/ or .git]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Log to standard error')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'remarq;help' {
            [CompletionResult]::new('preview', 'preview', [CompletionResultType]::ParameterValue, 'Open a dev server or a folder with the overlay added')
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Set this project up: its config, your editors and your app''s build plugin')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Find out what is wrong, and how to put it right')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List annotations, oldest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show one annotation: its source, origins, thread and history')
            [CompletionResult]::new('tasks', 'tasks', [CompletionResultType]::ParameterValue, 'List the backlog''s tickets, or print one')
            [CompletionResult]::new('watch', 'watch', [CompletionResultType]::ParameterValue, 'Follow changes live, wait for work, or run a command for each annotation')
            [CompletionResult]::new('board', 'board', [CompletionResultType]::ParameterValue, 'Open the review board, paired')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Go through the fixes that wait for your verdict')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Confirm that a fix is right; only at a terminal')
            [CompletionResult]::new('reject', 'reject', [CompletionResultType]::ParameterValue, 'Send a fix back with a reason; only at a terminal')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Print what a fix changed in the code, as a patch for `git apply`')
            [CompletionResult]::new('undo', 'undo', [CompletionResultType]::ParameterValue, 'Take a fix out of the working files again')
            [CompletionResult]::new('reply', 'reply', [CompletionResultType]::ParameterValue, 'Add to an annotation''s thread')
            [CompletionResult]::new('acknowledge', 'acknowledge', [CompletionResultType]::ParameterValue, 'Claim a pending annotation before working on it')
            [CompletionResult]::new('claim-fix', 'claim-fix', [CompletionResultType]::ParameterValue, 'Report that an annotation is fixed, for a person to verify')
            [CompletionResult]::new('release', 'release', [CompletionResultType]::ParameterValue, 'Give a claim back to the queue')
            [CompletionResult]::new('retry', 'retry', [CompletionResultType]::ParameterValue, 'Offer what agents could not do to them again')
            [CompletionResult]::new('dismiss', 'dismiss', [CompletionResultType]::ParameterValue, 'Close an annotation without a fix')
            [CompletionResult]::new('submit', 'submit', [CompletionResultType]::ParameterValue, 'Send a draft to the queue')
            [CompletionResult]::new('reopen', 'reopen', [CompletionResultType]::ParameterValue, 'Put a verified or dismissed annotation back in the queue')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Print all annotations, to keep or to pass on')
            [CompletionResult]::new('import', 'import', [CompletionResultType]::ParameterValue, 'Merge an export or a store file, from remarq or web-remarq')
            [CompletionResult]::new('cloud', 'cloud', [CompletionResultType]::ParameterValue, 'Share one queue with a team, through Supabase')
            [CompletionResult]::new('serve-mcp', 'serve-mcp', [CompletionResultType]::ParameterValue, 'Run the MCP server that an editor starts')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Run the HTTP endpoint alone')
            [CompletionResult]::new('pair-token', 'pair-token', [CompletionResultType]::ParameterValue, 'Print or replace the token that pairs a page')
            [CompletionResult]::new('take-store', 'take-store', [CompletionResultType]::ParameterValue, 'Make this system the one that writes a store in a shared folder')
            [CompletionResult]::new('prompt', 'prompt', [CompletionResultType]::ParameterValue, 'Print a prompt, for agents whose editor has no MCP prompts')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script for a shell')
            [CompletionResult]::new('manifest', 'manifest', [CompletionResultType]::ParameterValue, 'Look up elements in the project''s source')
            [CompletionResult]::new('plugin', 'plugin', [CompletionResultType]::ParameterValue, 'What the build plugins run')
            [CompletionResult]::new('keep-job', 'keep-job', [CompletionResultType]::ParameterValue, 'What a worker runs its command under')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'remarq;help;preview' {
            break
        }
        'remarq;help;init' {
            break
        }
        'remarq;help;doctor' {
            break
        }
        'remarq;help;list' {
            break
        }
        'remarq;help;show' {
            break
        }
        'remarq;help;tasks' {
            break
        }
        'remarq;help;watch' {
            break
        }
        'remarq;help;board' {
            break
        }
        'remarq;help;review' {
            break
        }
        'remarq;help;verify' {
            break
        }
        'remarq;help;reject' {
            break
        }
        'remarq;help;diff' {
            break
        }
        'remarq;help;undo' {
            break
        }
        'remarq;help;reply' {
            break
        }
        'remarq;help;acknowledge' {
            break
        }
        'remarq;help;claim-fix' {
            break
        }
        'remarq;help;release' {
            break
        }
        'remarq;help;retry' {
            break
        }
        'remarq;help;dismiss' {
            break
        }
        'remarq;help;submit' {
            break
        }
        'remarq;help;reopen' {
            break
        }
        'remarq;help;export' {
            break
        }
        'remarq;help;import' {
            break
        }
        'remarq;help;cloud' {
            [CompletionResult]::new('sql', 'sql', [CompletionResultType]::ParameterValue, 'Print the script that prepares the database')
            [CompletionResult]::new('gen-key', 'gen-key', [CompletionResultType]::ParameterValue, 'Make a project key, and the statement that registers it')
            [CompletionResult]::new('push', 'push', [CompletionResultType]::ParameterValue, 'Copy the local store''s annotations and decks to the team''s')
            [CompletionResult]::new('pull', 'pull', [CompletionResultType]::ParameterValue, 'Copy the team''s annotations and decks to the local store')
            [CompletionResult]::new('overlay', 'overlay', [CompletionResultType]::ParameterValue, 'Write the overlay''s files into a site, for static hosting')
            break
        }
        'remarq;help;cloud;sql' {
            break
        }
        'remarq;help;cloud;gen-key' {
            break
        }
        'remarq;help;cloud;push' {
            break
        }
        'remarq;help;cloud;pull' {
            break
        }
        'remarq;help;cloud;overlay' {
            break
        }
        'remarq;help;serve-mcp' {
            break
        }
        'remarq;help;serve' {
            break
        }
        'remarq;help;pair-token' {
            break
        }
        'remarq;help;take-store' {
            break
        }
        'remarq;help;prompt' {
            break
        }
        'remarq;help;completions' {
            break
        }
        'remarq;help;manifest' {
            break
        }
        'remarq;help;plugin' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Copy the plugins into the app in the current folder, and print where they are')
            [CompletionResult]::new('run', 'run', [CompletionResultType]::ParameterValue, 'Answer a plugin''s requests until standard input ends')
            break
        }
        'remarq;help;plugin;install' {
            break
        }
        'remarq;help;plugin;run' {
            break
        }
        'remarq;help;keep-job' {
            break
        }
        'remarq;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
