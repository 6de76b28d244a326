# frozen_string_literal: true

module CaddieDriver
  using Originals

  # Serves runs of a whole program, each in a child of this process.
  class Programs
    # With one of these in the source, the interpreter's slow exit may run the program's code, or flush its files.
    NEEDS_FULL_EXIT = /IO|File|open|dup|clone|finalizer|Thread|Fiber|trap|eval|send|require/
    # Only the main script has these.
    NEEDS_PLAIN_RUN = /^__END__\r?$|\A#!.*ruby.*\s-|TOPLEVEL_BINDING/

    def initialize(channel, source)
      @channel = channel
      @source = source
      @stdin = File.for_fd(0, 'r+b', autoclose: false)
      @stdin.sync = true
      @needs_full_exit = source.b.match?(NEEDS_FULL_EXIT)
    end

    def serve
      error = compile
      @channel.reply(Results.encode({ entries: [], error: error }.compact))
      return if error

      GC.start
      @channel.each_request { |text, arguments| @channel.reply("[#{run(text, arguments)}]") }
    end

    private

    def compile
      return 'the program must be the main script' if @source.b.match?(NEEDS_PLAIN_RUN)

      @code = File.open(PATH) { |file| RubyVM::InstructionSequence.compile_file(file.path) }
      nil
    rescue SyntaxError => e
      Results.describe(e)
    end

    def run(text, arguments)
      @stdin.truncate(text.bytesize)
      @stdin.pwrite(text, 0)
      @stdin.sysseek(0)
      ARGV.replace(arguments)
      status = Process.wait2(Process.fork { run_in_child }).last
      status.exitstatus || -status.termsig
    end

    def run_in_child
      @channel.close
      # Handlers run last to first, so this follows the program's own.
      Kernel.at_exit { exit_quickly($!) } unless @needs_full_exit
      @code.eval
    end

    def exit_quickly(error)
      @channel.flush
      Process.exit!(error.is_a?(SystemExit) ? error.status : error.nil?)
    end
  end
end
