# Runs a script many times, each in a fork of this process. The sandbox's warm.go has the protocol.
# It defines no constant and no method, as the script would see those.
lambda do |script|
  cold_status = 199
  requests, replies = IO.new(3, "rb"), IO.new(4, "wb")
  source = File.binread(script)
  # These would see this file in place of the script.
  exit!(cold_status) if source.match?(/\b(DATA|TOPLEVEL_BINDING|caller|caller_locations)\b/)
  code = RubyVM::InstructionSequence.compile_file(script)
  # Requiring these first has no effect on a script that begins by requiring them.
  source[/\A(?:\s*(?:#.*|require\s*['"]\w+['"])\s*?\n)*/].scan(/^\s*require\s*['"](\w+)/) do |(name)|
    require name if %w[bigdecimal matrix prime set].include?(name)
  end
  $0 = script

  while (pid = fork)
    replies.syswrite("#{pid}\n")
    before = Process.times
    status = Process.wait2(pid).last.to_i
    used = Process.times.cutime + Process.times.cstime - before.cutime - before.cstime
    replies.syswrite("#{status} #{(used * 1e6).round} 0\n")
  end

  # The last argument may be empty, so no field is dropped.
  ARGV.replace(requests.sysread(4096).force_encoding(Encoding.default_external).split("\0", -1).drop(1))
  [requests, replies].each(&:close)
  begin
    code.eval
  rescue SystemExit
    raise
  rescue Exception
    exit!(cold_status) # a cold run tells whether it was the script's own, and has the true backtrace
  end
end.call(ARGV.shift)
