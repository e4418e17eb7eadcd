# The program itself lists what fits: a pattern for files, and then a word on each line.
function __whowins_offers
    set -l words (commandline -opc)
    set -l start (commandline -ct)
    set -l lines ($words[1] --complete $words[2..] "$start" 2>/dev/null)
    string join \n -- $lines[2..]
    if test -n "$lines[1]"
        for path in (__fish_complete_path "$start" | string split -f1 \t)
            string match -- "$lines[1]" $path; or string match -- '*/' $path
        end
    end
end
complete -c whowins -f -a '(__whowins_offers)'
