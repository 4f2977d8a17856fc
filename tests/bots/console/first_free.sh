# Its bot starts, and takes the first free cell. It leaves a file where it runs.
echo started > trace.txt
draw() { echo "$1 $2 $3"; echo "$4 $5 $6"; echo "$7 $8 $9"; }
put() { eval "c$1=$2"; }
ended() {
  for line in $c1$c2$c3 $c4$c5$c6 $c7$c8$c9 $c1$c4$c7 $c2$c5$c8 $c3$c6$c9 $c1$c5$c9 $c3$c5$c7; do
    case $line in XXX | OOO) return 0;; esac
  done
  case $c1$c2$c3$c4$c5$c6$c7$c8$c9 in *.*) return 1;; esac
}
for n in 1 2 3 4 5 6 7 8 9; do put $n .; done
while :; do
  for n in 1 2 3 4 5 6 7 8 9; do eval "[ \$c$n = . ]" && break; done
  put $n O
  draw $c1 $c2 $c3 $c4 $c5 $c6 $c7 $c8 $c9
  ended && exit
  until printf 'Cell? '; read -r n || exit; case $n in [1-9]) eval "[ \$c$n = . ]";; *) false;; esac; do :; done
  put $n X
  ended && exit
done
