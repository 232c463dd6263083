#!/usr/bin/perl
# Plays dice or colony, over stdio, or over TCP when given HOST PORT [NAME].
use strict;
use warnings;
use IO::Socket::INET;

my ( $host, $port, $name ) = @ARGV;
my ( $in, $out ) = ( \*STDIN, \*STDOUT );
if ($port) {
    $in = $out = IO::Socket::INET->new("$host:$port") or die "cannot connect: $!\n";
}
$out->autoflush(1);

my @directions = qw(N NE E SE S SW W NW);
my ( $rolls, $round, @ants ) = ( 0, 0 );
while ( my $line = <$in> ) {
    my ( $verb, @words ) = split q{ }, $line;
    print {$out} 'AUTH ', $name // 'perl', "\n" if $verb eq 'HELO';
    print {$out} ++$rolls % 5 ? "ROLL\n" : "SAVE\n" if $verb eq 'TURN';
    ( $round, @ants ) = ( $words[0] ) if $verb eq 'ROUND';
    push @ants, $words[0] if $verb eq 'ANT';
    if ( $verb eq 'GO' ) {
        my @orders = map { "$_:" . $directions[ ( $_ + int( $round / 4 ) ) % 8 ] } @ants;
        print {$out} "MOVE @orders\n";
    }
}
