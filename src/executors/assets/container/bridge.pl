# bridge.pl PORT SOCKET LIFELINE PID: joins PORT to SOCKET, and kills the command, PID, when LIFELINE closes.
use strict;
use IO::Select;
use IO::Socket::INET;
use IO::Socket::UNIX;

my ($port, $path, $lifeline_path, $pid) = @ARGV;
my $server = IO::Socket::INET->new(LocalAddr => "127.0.0.1", LocalPort => $port, Listen => 128) or die "$!\n";
my $lifeline = IO::Socket::UNIX->new(Peer => $lifeline_path) or die "$!\n";
$SIG{CHLD} = "IGNORE";
print "ready";
open STDOUT, ">", "/dev/null";

sub copy_in_child {
    my ($source, $sink) = @_;
    return if fork // 1;
    while (sysread $source, my $chunk, 65536) { print {$sink} $chunk or last }
    shutdown $sink, 1;
    exit;
}

my $waiting = IO::Select->new($server, $lifeline);
until (grep { $_ == $lifeline } $waiting->can_read) {
    my $client = $server->accept or next;
    my $proxy = IO::Socket::UNIX->new(Peer => $path) or next;
    copy_in_child($client, $proxy);
    copy_in_child($proxy, $client);
}
kill "KILL", $pid;
