use strict;

my $cells = "." x 9;
sub over { $cells !~ /\./ or $cells =~ /^(...)*(\w)\2\2|(\w)..\3..\3|(\w)...\4...\4|^..(\w).\5.\5/ }

until (over) {
    $cells =~ s/\./O/;
    print join(" ", split //), "\n" for $cells =~ /.../g;
    last if over;
    my $cell;
    do { print "Cell? "; $cell = <STDIN> } until $cell =~ /^[1-9]$/ and substr($cells, $cell - 1, 1) eq ".";
    substr($cells, $cell - 1, 1) = "X";
}
