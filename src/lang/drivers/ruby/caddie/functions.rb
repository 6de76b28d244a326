# frozen_string_literal: true

module CaddieDriver
  using Originals

  # Serves calls of an answer's functions.
  class Functions
    REPORT_ARGUMENTS = 1
    RELOAD = 2
    YIELDED = 'results by yield'
    COMPLEX = 'pairs as complex numbers'

    def initialize(channel, source)
      @channel = channel
      @source = source
      @entries = []
    end

    def serve
      @channel.reply(Results.encode(greeting))
      return if @entries.empty?

      keeps_state = @answer.keeps_state?
      @channel.each_request do |entry, flags, *call|
        next call_in_child(entry, flags - RELOAD, *call) if keeps_state && flags.anybits?(RELOAD)

        @has_called = true
        is_shallow = @has_overflowed && flags.anybits?(RELOAD)
        @channel.reply(is_shallow ? shallow_reply(entry, flags, *call) : reply(entry, flags, *call))
      end
    end

    private

    # The child takes the call's state with it. If this process has some already, caddie must start another.
    def call_in_child(*request)
      Process.exit!(false) if @has_called
      child = Process.fork do
        @channel.reply(reply(*request))
        Process.exit!(true)
      end
      Process.exit!(false) unless Process.wait2(child).last.success?
    end

    def greeting
      @answer = Answer.new(@source)
      @functions = without_input { @answer.load }
      keys, facts = @answer.candidates
      @entries = ['', *(YIELDED if @answer.yields?), COMPLEX, *Days.notes, *Matrices.notes].product(keys)
      { entries: @entries.map { |note, key| entry(note, key) }, **facts }
    rescue SystemExit, Errno::EISDIR
      { entries: [] }
    rescue Exception => e
      { entries: [], **(@answer ? { error: Results.describe(e), line: line_of(e) } : syntax_error(e)) }
    end

    # Only the compiler tells the line, and only it knows all that is allowed at the top of a file.
    def syntax_error(error)
      RubyVM::InstructionSequence.compile(@source, PATH)
      { error: Results.describe(error) }
    rescue SyntaxError => e
      message = e.message.b
      cause = message[/\^~* (\S.*)/, 1] || message[/:\d+: (.*)/, 1] || message
      { error: "SyntaxError: #{cause}", line: message[/:(\d+):/, 1]&.to_i, syntax: true }
    end

    # Stdin cannot be read meanwhile, so a program stops at once, where it might loop on an empty input.
    def without_input
      stdin = $stdin
      original = stdin.dup
      File.open('.') { |folder| stdin.reopen(folder) }
      yield
    ensure
      stdin.reopen(original)
    end

    def entry(note, key)
      function = @functions[key]
      kinds = function.is_a?(Hash) ? [:req] : function.parameters.map(&:first)
      most = kinds.count(:req) + kinds.count(:opt) unless kinds.include?(:rest)
      { name: key.is_a?(Symbol) ? key : '', note: note, least: kinds.count(:req), most: most }
    end

    # Readings are screened with fresh calls, and a wrong one may recurse without end. After one has, they get the
    # small stack of a fiber.
    def shallow_reply(*request) = Fiber.new { reply(*request) }.resume

    def reply(entry, flags, groups, wanted = nil)
      @functions = @answer.load if flags.anybits?(RELOAD)
      result = result_of(*@entries[entry], groups, wanted)
      "[#{Results.encode(result)},#{result ? 1 : 0}#{arguments(flags, groups)}]"
    rescue Exception => e
      return "[null,null#{arguments(flags, groups)}]" if e.is_a?(SystemExit) && e.success?

      return Results.encode({ unfit: e.message }) if e.is_a?(Points::Unfit)

      @has_overflowed ||= e.is_a?(SystemStackError)
      line = line_of(e)
      Results.encode({ error: "#{Results.describe(e)}#{" (line #{line})" if line}" })
    end

    def result_of(note, key, groups, wanted)
      return Points.pairs(apply(@functions[key], groups.map { Points.each_of(_1) })) if note == COMPLEX

      groups = Days.of(groups, note) if Days::NOTES.include?(note)
      groups = groups.map { |group| group.map { Matrices.of(_1) } } if note == Matrices::NOTE
      result = note == YIELDED ? yielded(@functions[key], groups) : apply(@functions[key], groups)
      wanted && (result.is_a?(Enumerator) || result.is_a?(Range)) ? result.first(wanted) : result
    end

    def apply(function, groups)
      groups.each { |group| function = function.is_a?(Hash) ? function[*group] : function.call(*group) }
      function
    end

    def yielded(function, groups)
      Enumerator.new { |results| apply(function, groups[0...-1]).call(*groups.last, &results) }
    end

    def arguments(flags, groups)
      ",#{Results.encode(groups.flatten(1), -1)}" if flags.anybits?(REPORT_ARGUMENTS)
    end

    def line_of(error)
      error.backtrace_locations&.find { |location| location.path == PATH }&.lineno
    end
  end
end
