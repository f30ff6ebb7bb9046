export const SUPERVISOR_NAME = 'shellgate-guard';

/**
 * The write guard's half inside the sandbox. It starts the command under a seccomp filter, and makes each call that
 * changes a file in the caller's stead, on a path that it has resolved itself: a call that it merely let through could
 * be given another path after the check. It decides nothing. On a watched path it asks the gate (see `channel.ts`).
 *
 * In a session, the first process stays and forks a supervisor for each command (see `bubblewrap/kept-sandbox.ts`).
 *
 * It is Perl because Node cannot make these system calls, Perl starts in a millisecond, and nothing has to be compiled.
 */
export const SUPERVISOR_SCRIPT = String.raw`
my ($ENOENT, $ENXIO, $E2BIG, $EEXIST, $EINVAL, $EROFS, $ENAMETOOLONG, $ELOOP) = (2, 6, 7, 17, 22, 30, 36, 40);
my ($CREAT, $EXCL, $NOCTTY, $TRUNC, $NONBLOCK, $CLOEXEC, $PATH, $TMPFILE) =
  (0100, 0200, 0400, 01000, 04000, 02000000, 010000000, 020000000);
my ($CWD, $MAX_CONTENT, $UNFINISHED) = (-100, 1 << 20, '.shellgate-new');

open(my $gate, '+<&=', 6) or die "shellgate: no channel: $!\n";
fcntl($gate, 2, 1);
sub fields { my $line = readline($_[0]) // exit 125; chomp $line; map { pack 'H*', $_ } split / /, $line, -1 }
sub hear { fields($gate) }
sub tell_gate { syswrite $gate, join(' ', map { unpack 'H*', $_ } @_) . "\n" }

my ($filter, $lingers, $DIRECTORY, $NOFOLLOW, %number) = fields(*DATA);
my @inventoried = fields(*DATA);
close DATA;
my ($watched, $in_workspace, $unshares, %locked);
$_ += 0 for $DIRECTORY, $NOFOLLOW, values %number;

# A failure is thrown as its errno.
sub fail { die [$_[0] + 0] }
sub attempt { my ($name, @arguments) = @_; syscall($number{$name}, @arguments) }
sub call { my $result = &attempt; $result == -1 ? fail($!) : $result }

my ($listener, $id, $pid, @held, @staged, @waiting);

sub hold { push @held, $_[0]; $_[0] }
sub link_to { "/proc/self/fd/$_[0]" }
sub real {
  my $path = readlink(link_to($_[0])) // fail($ENAMETOOLONG);
  $path =~ m{/\Q$UNFINISHED\E\z}i ? fail($EROFS) : $path;
}
sub locate { hold(call('openat', $_[0], "$_[1]", $PATH | $CLOEXEC | $_[2], 0)) }
sub status { open(my $file, '<', "/proc/$pid/$_[0]") or fail($!); sysread $file, my $text, 4096; $text }
sub use_umask { umask oct((status('status') =~ /^Umask:\s*(\d+)/m)[0]) }
sub int32 { unpack 'l', pack 'L', $_[0] & 0xffffffff }

sub memory {
  my ($address, $size) = @_;
  vec(my $bytes, $size, 8) = 0;
  my $read = $size && call('process_vm_readv', $pid, pack('PQ', $bytes, $size), 1, pack('QQ', $address, $size), 1, 0);
  substr $bytes, 0, $read;
}

sub text {
  my $bytes = memory($_[0], 4096 - $_[0] % 4096);
  $bytes .= memory($_[0] + length $bytes, 4096) if index($bytes, "\0") < 0;
  my $end = index $bytes, "\0";
  $end < 0 ? fail($ENAMETOOLONG) : substr $bytes, 0, $end;
}

# Names that mean something else to the caller than they do here.
sub as_caller {
  my ($path) = @_;
  return $path if $path !~ m{^/(?:dev|proc)/};
  if ($path eq '/dev/tty') {
    my $terminal = (split ' ', status('stat') =~ s/.*\)//sr)[4] or fail($ENXIO);
    return '/dev/pts/' . (($terminal & 0xff) | ($terminal >> 12 & 0xfff00));
  }
  $path =~ s{^/dev/std(in|out|err)\z}{'/dev/fd/' . { in => 0, out => 1, err => 2 }->{$1}}e;
  $path =~ s{^/dev/fd/}{/proc/self/fd/}r =~ s{^/proc/(?:thread-)?self/}{/proc/$pid/}r;
}

sub descriptor { my $fd = int32($_[0]); $fd == $CWD ? "/proc/$pid/cwd" : "/proc/$pid/fd/$fd" }
sub path_at {
  my $path = text($_[1]);
  $path eq '' ? fail($ENOENT) : $path =~ m{^/} ? as_caller($path) : descriptor($_[0]) . "/$path";
}

# A name in a folder that is held open, so that no link can be swapped in after the check.
sub entry {
  my ($path, $from) = @_;
  my ($folder, $name, $slashes) = $path =~ m{^(.*/)?([^/]+)(/*)\z}s;
  ($folder, $name) = ('/', '.') if !defined $name;
  my $fd = locate($from // $CWD, $folder // '.', $DIRECTORY);
  fail($EROFS) if lc $name eq $UNFINISHED;
  { fd => $fd, name => $name . $slashes, path => real($fd) =~ s{/\z}{}r . "/$name" };
}
sub own_path { link_to($_[0]{fd}) . "/$_[0]{name}" }

sub is_watched {
  my $path = lc $_[0];
  return 1 if $path =~ $watched;
  for (my $end = length $path; $end > 0; $end = rindex $path, '/', $end - 1) {
    return 1 if $locked{ substr $path, 0, $end };
  }
  0;
}

my (%touched, @untold);
sub touch { push @untold, grep { $_ =~ $in_workspace && !$touched{$_}++ } @_ }
my ($openings, %secret_of);
sub tell_touched {
  tell_gate('touched', splice @untold) if @untold;
  return if !%secret_of || !sysread $openings, my $events, 4096;
  tell_gate('opened', $_) for map { delete $secret_of{$_} // () } unpack '(l x12)*', $events;
}

sub ask {
  my ($action, $entry, @more) = @_;
  tell_gate($action, $entry->{path}, @more);
  my ($answer, $errno, $sibling, $content) = hear();
  fail($errno) if $answer eq 'refuse';
  replace({ fd => $entry->{fd}, name => $sibling }, $content, 0644) if $sibling ne '';
  touch($entry->{path});
  $answer;
}
sub check { return &ask if is_watched($_[1]{path}); touch($_[1]{path}); 'allow' }

sub content_of {
  open(my $file, '<', link_to($_[0])) or fail($!);
  sysread $file, my $content, $MAX_CONTENT + 1;
  length $content > $MAX_CONTENT ? fail($EROFS) : $content;
}

sub fill { open(my $file, '>', link_to($_[0])) or fail($!); syswrite($file, $_[1]) == length $_[1] or fail($!) }

# Checked content goes into a new file, which no descriptor or hard link of the command's leads to.
sub replace {
  my ($entry, $content, $mode) = @_;
  attempt('unlinkat', $entry->{fd}, $UNFINISHED, 0);
  umask 0;
  my $fd = hold(call('openat', $entry->{fd}, $UNFINISHED, 1 | $CREAT | $EXCL | $CLOEXEC, 0600));
  if (ref $content) {
    my $from = hold(call('openat', $CWD, link_to($$content), $CLOEXEC, 0));
    1 while call('sendfile', $fd, $from, 0, 1 << 30);
  } else { fill($fd, $content) }
  call('fchmod', $fd, $mode & 0777);
  call('renameat2', $entry->{fd}, $UNFINISHED, $entry->{fd}, "$entry->{name}", 0);
}

# A file that shares its content with one elsewhere, as in pnpm's store, gets its own before it is changed.
my %linked_here;
sub unshare {
  my ($entry) = @_;
  return if !$unshares || $entry->{path} !~ $in_workspace;
  my ($device, $inode, $mode, $links) = lstat own_path($entry);
  return if $links < 2 || !-f _ || $linked_here{"$device $inode"};
  replace($entry, \locate($entry->{fd}, $entry->{name}, $NOFOLLOW), $mode);
}

# The caller writes to a file in memory. Its lock tells when the caller has closed it.
sub stage {
  my ($entry, $flags, $mode) = @_;
  my $copy = hold(call('memfd_create', 'staged', 1));
  my $own = own_path($entry);
  $mode = lstat $own && -f _ ? (stat _)[2] : $mode & ~umask;
  fill($copy, content_of(locate($CWD, $own, $NOFOLLOW))) if -f _ && !($flags & $TRUNC);
  my $fd = hold(call('openat', $CWD, link_to($copy), $flags & 02003 | $CLOEXEC, 0));
  call('flock', $fd, 2);
  @held = grep { $_ != $copy && $_ != $entry->{fd} } @held;
  push @staged, { %$entry, copy => $copy, mode => $mode };
  $fd;
}

sub publish {
  my ($all) = @_;
  for my $file (splice @staged) {
    push(@staged, $file), next if !$all && attempt('flock', $file->{copy}, 6) == -1;
    push @held, @$file{qw(fd copy)};
    eval {
      my $content = content_of($file->{copy});
      my $now = { %$file, path => real($file->{fd}) . "/$file->{name}" };
      replace($file, $content, $file->{mode}) if ask('put', $now, $content) ne 'done';
    };
  }
}

sub open_for_caller {
  my ($path, $flags, $mode) = @_;
  use_umask() if $flags & ($CREAT | $TMPFILE);
  my $own_flags = $flags | $NOCTTY | $NONBLOCK | $CLOEXEC;
  return hold(call('openat', $CWD, $path, $own_flags, $mode)) if $flags & ($TMPFILE | $PATH);
  my $from;
  for (1 .. 40) {
    my $entry = entry($path, $from);
    my $target = readlink own_path($entry);
    if (!defined $target || $flags & ($NOFOLLOW | $EXCL)) {
      return stage($entry, $flags, $mode) if check('write', $entry, $flags) eq 'stage';
      unshare($entry) if $flags & (3 | $TRUNC) && !($flags & $EXCL);
      return hold(call('openat', $entry->{fd}, "$entry->{name}", $own_flags | $NOFOLLOW, $mode));
    }
    if ($entry->{path} =~ m{^/proc/}) {
      my $file = locate($entry->{fd}, $entry->{name}, 0);
      check('alias', { path => real($file) });
      return hold(call('openat', $CWD, link_to($file), $own_flags & ~$CREAT, 0));
    }
    ($path, $from) = (as_caller($target), $entry->{fd});
  }
  fail($ELOOP);
}

sub do_open {
  my ($at, $address, $flags, $mode) = @_;
  my $path = path_at($at, $address);
  $flags &= 0xffffffff;
  my $fd = eval { open_for_caller($path, $flags, $mode & 07777) };
  # A named pipe without a reader: the caller waits, and the others go on.
  return 'later' if !defined $fd && ref $@ && $@->[0] == $ENXIO && !($flags & $NONBLOCK) && -p $path;
  die $@ if !defined $fd;
  attempt('fcntl', $fd, 4, attempt('fcntl', $fd, 3) & ~$NONBLOCK) if !($flags & $NONBLOCK);
  call('ioctl', $listener, 0x40182103, pack 'QLLLL', $id, 2, $fd, 0, $flags & $CLOEXEC);
  'sent';
}

sub do_create {
  my ($action, $call, $at, $address, @more) = @_;
  my $entry = entry(path_at($at, $address));
  check($action, $entry);
  use_umask();
  call($call, $entry->{fd}, "$entry->{name}", @more);
}

sub do_symlink {
  my ($target, $entry) = (text($_[0]), entry(path_at($_[1], $_[2])));
  ask('symlink', $entry);
  call('symlinkat', $target, $entry->{fd}, "$entry->{name}");
}

sub do_link {
  my ($at, $address, $to_at, $to_address, $flags) = @_;
  my $is_descriptor = $flags & 0x1000 && text($address) eq '';
  my $path = $is_descriptor ? descriptor($at) : path_at($at, $address);
  my $file = locate($CWD, $path, $is_descriptor || $flags & 0x400 ? 0 : $NOFOLLOW);
  my $entry = entry(path_at($to_at, $to_address));
  check('alias', { path => real($file) });
  -f link_to($file) ? check('create', $entry) : ask('symlink', $entry);
  my ($device, $inode, undef, $links) = stat link_to($file);
  $linked_here{"$device $inode"} = 1 if $links < 2;
  call('linkat', $CWD, link_to($file), $entry->{fd}, "$entry->{name}", 0x400);
}

sub do_remove {
  my $entry = entry(path_at($_[0], $_[1]));
  check('remove', $entry, readlink "/proc/$pid/exe") eq 'done' ? 0 : call('unlinkat', $entry->{fd}, "$entry->{name}", $_[2]);
}

# Whether an ordinary rename may follow.
sub prepare_move {
  my ($from, $to, $flags) = @_;
  my $file = locate($from->{fd}, $from->{name}, $NOFOLLOW);
  return touch($from->{path}), ask('move-folder', $to, $from->{path}) if -d link_to($file);
  check('take', $from);
  return ask('symlink', $to, 'replacing') if !-f link_to($file);
  return 1 if check('replace', $to) eq 'allow';
  fail($EINVAL) if $flags & 2;
  fail($EEXIST) if $flags & 1 && lstat own_path($to);
  my $content = content_of($file);
  replace($to, $content, (stat link_to($file))[2]) if ask('put', $to, $content) ne 'done';
  call('unlinkat', $from->{fd}, "$from->{name}", 0);
}

sub do_move {
  my ($from, $to, $flags) = (entry(path_at($_[0], $_[1])), entry(path_at($_[2], $_[3])), $_[4]);
  prepare_move($to, $from, $flags) if $flags & 2;
  prepare_move($from, $to, $flags) or return 0;
  call('renameat2', $from->{fd}, "$from->{name}", $to->{fd}, "$to->{name}", $flags);
}

# Changes the file itself, not its name. With a mode, nothing is asked if it stays as it is.
sub alter {
  my ($path, $flags, $mode) = @_;
  my $file = locate($CWD, $path, $flags);
  my (undef, undef, $now, $links) = stat link_to($file);
  return link_to($file) if defined $mode && !(($now ^ $mode) & 07777);
  my $is_shared = -f _ && $links > 1 && real($file) =~ $in_workspace;
  check('alter', { path => real($file) });
  return link_to($file) if !$is_shared;
  my $entry = entry(real($file));
  check('alter', $entry);
  unshare($entry);
  link_to(locate($entry->{fd}, $entry->{name}, $NOFOLLOW));
}
sub do_chmod { call('fchmodat', $CWD, alter($_[0], 0, $_[1]), $_[1] & 07777) }
sub do_setxattr {
  my ($path, $follow, $name, $value, $size, $flags) = @_;
  call('setxattr', alter($path, $follow), text($name), $size > 65536 ? fail($E2BIG) : memory($value, $size), $size, $flags);
}

# The network namespace decides. The gate is told only so that it can explain a failure.
my %noted;
sub note_connection {
  my $address = eval { memory($_[1], 24) };
  my ($family, $port) = unpack 'Sn', $address;
  my $is_loopback = $family == 2 ? $address =~ /^.{4}[\x7f\0]/s : $address =~ /^.{8}\0{10}(\0{5}|\xff\xff\x7f)/s;
  tell_gate('connect', $port) if ($family == 2 || $family == 10) && $is_loopback && !$noted{$port}++;
  'continue';
}

my %handlers = (
  open => sub { do_open($CWD, @_) },
  creat => sub { do_open($CWD, $_[0], 1 | $CREAT | $TRUNC, $_[1]) },
  openat => \&do_open,
  truncate => sub { call('truncate', alter(path_at($CWD, $_[0]), 0), $_[1]) },
  mkdir => sub { do_create('mkdir', 'mkdirat', $CWD, @_[0, 1]) },
  mkdirat => sub { do_create('mkdir', 'mkdirat', @_[0 .. 2]) },
  mknod => sub { do_create('create', 'mknodat', $CWD, @_[0 .. 2]) },
  mknodat => sub { do_create('create', 'mknodat', @_[0 .. 3]) },
  symlink => sub { do_symlink($_[0], $CWD, $_[1]) },
  symlinkat => \&do_symlink,
  link => sub { do_link($CWD, $_[0], $CWD, $_[1], 0) },
  linkat => \&do_link,
  unlink => sub { do_remove($CWD, $_[0], 0) },
  rmdir => sub { do_remove($CWD, $_[0], 0x200) },
  unlinkat => \&do_remove,
  rename => sub { do_move($CWD, $_[0], $CWD, $_[1], 0) },
  renameat => sub { do_move(@_[0 .. 3], 0) },
  renameat2 => \&do_move,
  chmod => sub { do_chmod(path_at($CWD, $_[0]), $_[1]) },
  fchmod => sub { do_chmod(descriptor($_[0]), $_[1]) },
  fchmodat => sub { do_chmod(path_at($_[0], $_[1]), $_[2]) },
  setxattr => sub { do_setxattr(path_at($CWD, $_[0]), 0, @_[1 .. 4]) },
  lsetxattr => sub { do_setxattr(path_at($CWD, $_[0]), $NOFOLLOW, @_[1 .. 4]) },
  fsetxattr => sub { do_setxattr(descriptor($_[0]), 0, @_[1 .. 4]) },
  connect => \&note_connection,
  # Only so that the next program finds what was staged.
  execve => sub { 'continue' },
);
my %handler_of = map { $number{$_}, $handlers{$_} } grep { exists $number{$_} } keys %handlers;

sub serve {
  my ($notice) = @_;
  ($id, $pid, undef, my ($call, undef, undef, @arguments)) = unpack 'QLLlLQQ6', $notice;
  my $result = eval { $handler_of{$call}->(@arguments) };
  my $errno = defined $result ? 0 : ref $@ ? $@->[0] : $EINVAL;
  if ($result eq 'later') { push @waiting, $notice }
  elsif ($result ne 'sent') {
    attempt('ioctl', $listener, 0xc0182101, pack 'QqlL', $id, 0, -$errno, $result eq 'continue');
  }
}

# What a command could leave for the next, other than the host's files: whatever is in memory, and what it has set
# on this process. It does not descend into other mounts.
sub listing {
  my ($path, $device) = @_;
  my @entry = (lstat $path)[0 .. 2];
  return "$path @entry[0, 1]" if defined $device && $entry[0] != $device;
  my $folder;
  my @names = -d _ && opendir($folder, $path) ? readdir $folder : ();
  "$path @entry", readlink($path), map { listing("$path/$_", $entry[0]) } grep { !/^\.\.?\z/ } sort @names;
}
sub inventory {
  my @tables = map { open my $file, '<', "/proc/$_"; readline $file } qw(self/limits sysvipc/shm sysvipc/msg sysvipc/sem);
  join "\0", getpriority(0, 0), @tables, map { listing($_) } @inventoried;
}
sub die_with_parent { attempt('prctl', 1, 9, 0, 0, 0) }
sub code_of { $_[0] & 127 ? 128 + ($_[0] & 127) : $_[0] >> 8 }

# What the service itself inherited must not reach the command.
attempt('close_range', 3, 0xffffffff, 4);
# No command can trace this process, or read its memory.
attempt('prctl', 4, 0, 0, 0, 0);
$0 = '${SUPERVISOR_NAME}';
my ($all_signals, $no_signals, $ANY_CHILD) = ("\xff" x 8, "\0" x 8, 0x40000001);

if (@inventoried) {
  attempt('prctl', 36, 1, 0, 0, 0);
  attempt('rt_sigprocmask', 2, $all_signals, 0, 8);
  chdir '/';
  my $as_new = inventory();
  while (my $supervisor = fork // die "shellgate: the write guard cannot start: $!\n") {
    waitpid $supervisor, 0;
    exit code_of($?) if $? || waitpid(-1, $ANY_CHILD) != -1 || inventory() ne $as_new;
    tell_gate('idle');
  }
  die_with_parent();
  attempt('rt_sigprocmask', 2, $no_signals, 0, 8);
}

# The command's process is made before the command is known. It shares this table of descriptors until it starts the
# command, so its listener is this process's too.
attempt('prctl', 36, 1, 0, 0, 0);
pipe my $from_child, my $to_parent;
pipe my $from_parent, my $to_child;
my $child = attempt('clone', 0x400 | 17, 0, 0, 0, 0);
die "shellgate: the write guard cannot start: $!\n" if $child == -1;
if (!$child) {
  die_with_parent();
  my $program = pack 'S x6 P', length($filter) / 8, $filter;
  # Linux 5.19 added the flag that keeps a signal from repeating a call that was already made.
  $listener = attempt('seccomp', 1, 8 | 32, $program);
  $listener = attempt('seccomp', 1, 8, $program) if $listener == -1;
  syswrite $to_parent, pack 'll', $listener, $!;
  syscall $number{exit_group}, 125 if $listener == -1;
  my ($cwd, @command) = fields($from_parent);
  my %variables = fields($from_parent);
  @ENV{ keys %variables } = values %variables;
  if (chdir $cwd) {
    # Each folder that exec tried would be a call to the supervisor.
    my @found = $command[0] =~ m{/} ? () : grep { -f && -x _ } map { ($_ || '.') . "/$command[0]" } split /:/, $ENV{PATH};
    exec { $found[0] // $command[0] } @command;
  }
  my $code = $! == $ENOENT ? 127 : 126;
  syswrite STDERR, "prlimit: failed to execute $command[0]: $!\n";
  syscall $number{exit_group}, $code;
}
sysread $from_child, my $report, 8;
($listener, $!) = unpack 'll', $report;
die "shellgate: no seccomp notifications: $!\n" if $listener == -1;
# Wakes this process on the caller's processor, where Linux can.
attempt('ioctl', $listener, 0x40082104, 1);
my $child_signal = pack 'Q', 1 << 16;
open my $signals, '<&=', attempt('signalfd4', -1, $child_signal, 8, $CLOEXEC);

syswrite $to_child, join '', map { readline($gate) // exit 125 } 1, 2;
(my ($pattern, $trees), $unshares) = hear();
($watched, $in_workspace) = (qr/$pattern/is, qr/$trees/);
%locked = map { lc($_), 1 } hear();
my @secrets = hear();
# Tells, once for each, which hidden files the command opens.
if (@secrets && open $openings, '<&=', attempt('inotify_init1', $NONBLOCK | $CLOEXEC)) {
  $secret_of{ attempt('inotify_add_watch', fileno $openings, $_, 0x80000020) } = $_ for @secrets;
}

# The command cannot start before the loop below serves its call, so until this word the gate may call it off.
hear();
attempt('rt_sigprocmask', 2, $all_signals, 0, 8);
if (@inventoried) { open(STDOUT, '>', link_to(8)) && open(STDERR, '>', link_to(9)) or exit 125 }
die "shellgate: the command could not be started\n" if waitpid $child, $ANY_CHILD;

my ($code, $calls) = (undef, $listener);
while (1) {
  my ($polled, $soon) = (pack('(lss)2', $calls, 1, 0, fileno $signals, 1, 0), pack 'qq', 0, 2_000_000);
  syscall $number{ppoll}, $polled, 2, @staged || @waiting || @untold ? $soon : 0, 0, 0;
  my ($called, $signalled) = unpack '(x6 s)2', $polled;
  # The last process has begun to exit. Polling on would keep it from the processor.
  $calls = -1 if $called & 0x10;
  tell_touched() if !$called || @untold > 500;
  publish() if @staged;
  for my $notice (splice @waiting) { serve($notice) if attempt('ioctl', $listener, 0x40082102, $notice) == 0 }
  my $notice = "\0" x 80;
  serve($notice) if $called & 1 && syscall($number{ioctl}, $listener, 0xc0502100, $notice) == 0;
  attempt('close', $_) for splice @held;
  next if !$signalled;

  sysread $signals, my $details, 128;
  my ($ended, $just_ended);
  while (($ended = waitpid -1, $ANY_CHILD) > 0) {
    ($code, $just_ended) = (code_of($?), 1) if $ended == $child;
  }
  my $is_alone = $ended == -1;
  my $is_over = defined $code && ($is_alone || !$lingers);
  next if !$just_ended && !$is_over;
  publish($is_over);
  tell_touched();
  close $_ for $is_over ? (*STDOUT, *STDERR) : ();
  tell_gate('exit', $code, 0 + $is_alone) if $just_ended;
  next if !$is_over;
  syscall $number{exit_group}, $code if !@inventoried;
  # Preparing for the next command must not hold up the answer to this one. Only 0 lets the sandbox take another.
  select undef, undef, undef, 0.002;
  syscall $number{exit_group}, 0 + !$just_ended;
}
`;
