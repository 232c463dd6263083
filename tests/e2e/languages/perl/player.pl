#!/usr/bin/perl
use strict;
use warnings;

STDOUT->autoflush(1);
while (my $line = <>) {
    print "ROLL\n" if $line =~ /^TURN/x;
}
