my $cursor = 0;
while (1) {
    print join(" ", map { $_ == $cursor ? "#" : "." } $_ * 3 .. $_ * 3 + 2), "\n" for 0 .. 2;
    my $key = <STDIN>;
    $cursor += ($key =~ "\e\\[C") - ($key =~ "\e\\[D");
}
