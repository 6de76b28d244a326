# frozen_string_literal: true

# Loads an answer in Ruby and calls it, or runs it as a warm program.
#
# Nothing is required, and the driver's one constant is removed before the answer loads. So the answer finds the
# interpreter as it would alone.
module CaddieDriver
  # Keeps the core methods that results pass through as they are now, whatever the answer redefines.
  module Originals
    {
      Array => %i[map join each first flatten all? inspect],
      Hash => %i[map],
      String => %i[gsub match? encode force_encoding valid_encoding? ascii_only? ord lines],
      Integer => %i[to_s anybits?],
      Float => %i[to_s finite?],
      Symbol => %i[to_s]
    }.each do |type, names|
      originals = names.map { |name| type.instance_method(name) }
      refine(type) { originals.each { |original| define_method(original.name, original) } }
    end
  end
  using Originals

  PATH = ARGV.fetch(0).dup.freeze
  MARK = ENV.delete('CADDIE_MARK').to_s.freeze
  MOST_FUNCTIONS = 256

  # Values as JSON text.
  module Results
    MOST_ITEMS = 1_000_000
    MOST_DEPTH = 100
    MOST_SHOWN = 300
    SPECIAL = /["\\\x00-\x1f]/
    ESCAPES = [*0..31, 34, 92].to_h { |code| [code.chr, format('\u%04x', code)] }.freeze

    class << self
      def encode(value, depth = 0)
        case value
        when Integer then value.to_s
        when String, Symbol then quote(value.to_s)
        when Array then list(value, deeper(depth))
        when true, false then value ? 'true' : 'false'
        when nil then 'null'
        when Float then value.finite? ? value.to_s : opaque(value.to_s)
        when Hash then object(value, deeper(depth))
        else unusual(value, depth)
        end
      end

      def quote(text)
        text = unicode(text) unless text.ascii_only?
        "\"#{text.match?(SPECIAL) ? text.gsub(SPECIAL, ESCAPES) : text}\""
      end

      def describe(error)
        message = error.respond_to?(:original_message) ? error.original_message : error.message
        "#{error.class}: #{unicode(message).lines.first.to_s.chomp[0, MOST_SHOWN]}"
      end

      private

      def unicode(text)
        return text.encode('UTF-8') if text.valid_encoding? && text.encoding != Encoding::BINARY

        same_bytes = text.dup.force_encoding('UTF-8')
        same_bytes.valid_encoding? ? same_bytes : text.encode('UTF-8', 'ISO-8859-1')
      end

      def deeper(depth)
        depth < MOST_DEPTH ? depth + 1 : Kernel.raise(RangeError, "the result is nested more than #{MOST_DEPTH} deep")
      end

      def list(items, depth)
        "[#{items.map { |item| encode(item, depth) }.join(',')}]"
      end

      def object(hash, depth)
        fields = hash.map do |key, item|
          name = encode(key, depth)
          [name.start_with?('"') ? name : quote(name), encode(item, depth)]
        end
        "{#{fields.to_h.map { |field| field.join(':') }.join(',')}}"
      end

      def unusual(value, depth)
        case value
        when Proc, Method then opaque('a function')
        when IO, ARGF.class then opaque('a stream')
        when Numeric then number(value)
        when Enumerable then encode(items(value), depth)
        else opaque(value.inspect[0, MOST_SHOWN])
        end
      end

      def number(value)
        return opaque(value.inspect) unless value.imaginary.zero? && value.finite?

        encode(value.real == value.real.to_i ? value.real.to_i : value.real.to_f)
      end

      def items(sequence)
        # A matrix enumerates its cells, but stands for its rows.
        return sequence.to_a if sequence.respond_to?(:row_vectors)

        items = sequence.first(MOST_ITEMS + 1)
        items.size > MOST_ITEMS ? Kernel.raise(RangeError, 'the result has more than a million items') : items
      end

      def opaque(text)
        "{\"$\":#{quote(text)}}"
      end
    end
  end

  # The protocol's two pipes, on descriptors that the answer has no reason to touch.
  class Channel
    BATCH = 1 << 16
    # JSON reads as Ruby but for these: interpolation, symbols as keys, and pairs of surrogates.
    DIFFERS = /[{#]|\\u[dD]/
    TOKEN = /"(?:[^"\\]++|\\.)*+"|:/
    IN_TEXT = /\\u([dD][89abAB]\h\h)\\u(\h{4})|\\.|#/

    def initialize
      inherited = IO.new(3)
      @requests = inherited.dup.binmode
      inherited.close
      @stdout = $stdout
      @records = $stdout.dup.binmode
      @records.sync = true
      @records.write(MARK)
    end

    # Parses all the lines that have arrived at once, which is several times faster than one by one.
    def each_request(&block)
      until @requests.eof?
        lines = @requests.readpartial(BATCH)
        lines << @requests.readpartial(BATCH) until lines.end_with?("\n")
        parse(lines.force_encoding('UTF-8')).each(&block)
      end
    end

    def reply(json)
      flush
      @records.write("\0\x1e#{MARK}#{json}\n")
    end

    def flush
      @stdout.flush
    rescue IOError, SystemCallError
      nil # The answer closed it.
    end

    def close
      @requests.close
      @records.close
    end

    private

    def null = nil

    def parse(lines)
      lines = lines.gsub(TOKEN) { |token| token == ':' ? '=>' : text(token) } if lines.match?(DIFFERS)
      instance_eval("[#{lines.gsub("\n", ',')}]", __FILE__, __LINE__) # [[0,0,[[1]]],[0,0,[[2]]],]
    end

    def text(literal)
      literal.gsub(IN_TEXT) do |found|
        halves = Regexp.last_match.captures.compact
        next halves.map(&:hex).pack('n*').encode('UTF-8', 'UTF-16BE') unless halves.empty?

        found == '#' ? '\#' : found
      end
    end
  end

  # What the top-level statements of a source define and use.
  class Outline
    Node = RubyVM::AbstractSyntaxTree::Node
    DEFINITIONS = %i[LASGN DASGN DASGN_CURR GASGN IASGN CDECL DEFN].freeze
    SCOPES = %i[LAMBDA ITER].freeze

    def initialize(source)
      @source = source
      body = RubyVM::AbstractSyntaxTree.parse(source).children.last
      @statements = (body&.type == :BLOCK ? body.children : [body]).grep(Node)
    end

    # The source, with each unnamed function before its last statement also added to the variable `list`.
    def keeping_unnamed(list)
      lines = @source.b.lines
      @statements[0...-1].select { |node| function?(node) }.reverse_each do |node|
        lines[node.first_lineno - 1].insert(node.first_column, "#{list}[#{list}.size]=")
      end
      lines.join('').force_encoding(@source.encoding)
    end

    def names
      @statements.flat_map { |node| defined_by(node) }
    end

    def definitions
      @statements.flat_map do |node|
        owners = defined_by(node)
        uses = mentions(node).uniq - owners
        (owners.empty? ? [''] : owners).map { |owner| { name: owner, uses: uses } }
      end
    end

    private

    def function?(node)
      node.type == :LAMBDA || (node.type == :ITER && %i[proc lambda].include?(node.children.first.children.first))
    end

    def defined_by(node)
      return [] if !node.is_a?(Node) || SCOPES.include?(node.type)
      return [node.children.first] if node.type == :DEFN

      own = DEFINITIONS.include?(node.type) ? node.children.first(1).grep(Symbol) : []
      own + node.children.flat_map { |child| defined_by(child) }
    end

    def mentions(node)
      case node
      when Symbol then [node]
      when String then @source.b.include?('eval') ? node.b.scan(/[$@]?\w+/).map(&:to_sym) : []
      when Node then node.children.flat_map { |child| mentions(child) } - (node.type == :SCOPE ? node.children[0] : [])
      else []
      end
    end
  end

  # A source that may define functions.
  class Answer
    UNNAMED = :caddie_unnamed
    # What these leave behind is not undone by loading the source again.
    LASTING = /\$(?![>&`'~\d])|@|\b(?:class|module|alias|undef)\b|\b[A-Z]\w*\s*(?:\|\|)?=(?![=~])/
    READS_INPUT = /\b(?:gets|readlines?|ARGV|ARGF|STDIN)\b|\$[<*]|\$stdin/
    RECEIVERS = [Integer, Numeric, String, Array, Enumerable, Hash].freeze

    def initialize(source)
      @source = source
      @outline = Outline.new(source)
      @code = @outline.keeping_unnamed(UNNAMED)
      @names = @outline.names.reverse.uniq
    end

    # Returns the functions under their names, and the unnamed under numbers.
    def load
      @scope = TOPLEVEL_BINDING.dup
      @scope.local_variable_set(UNNAMED, unnamed = [])
      last = @scope.eval(@code, PATH, 1)
      named = @names.to_h { |name| [name, lookup(name)] }.select { |_, value| function?(value) }
      last = lookup(last) || last.to_proc if last.is_a?(Symbol) && !named.key?(last)
      unnamed << last if function?(last) && named.each_value.none? { |value| value.equal?(last) }
      @functions = named.merge(unnamed.reverse.each_with_index.to_h { |function, number| [number, function] })
    end

    # The keys of the functions that may be the answer, and what the greeting says of them.
    def candidates
      unnamed, names = @functions.keys.partition { |key| key.is_a?(Integer) }
      facts = { definitions: unnamed.empty? ? @outline.definitions : [], inputless: !@source.b.match?(READS_INPUT) }
      facts[:only_function] = facts[:inputless] && !@source.b.match?(/at_exit|END|Thread/)
      [(unnamed.empty? ? names : unnamed).first(MOST_FUNCTIONS), facts]
    end

    def keeps_state? = @source.b.match?(LASTING)

    def yields? = @source.b.match?(/\byield\b/)

    private

    def function?(value)
      value.is_a?(Proc) || value.is_a?(Method) || (value.is_a?(Hash) && !value.default_proc.nil?)
    end

    def lookup(name)
      variable = @scope.eval("#{name} if defined?(#{name}) != 'method'") if name.match?(/\A[$@]?[[:word:]]+\z/)
      variable || written_method(name)
    rescue NameError, SyntaxError
      written_method(name)
    end

    # A method that the source adds to a core class takes its receiver as the first argument.
    def written_method(name)
      owner = [Object, *RECEIVERS].find do |type|
        (type.method_defined?(name) || type.private_method_defined?(name)) &&
          type.instance_method(name).source_location&.first == PATH
      end
      owner == Object ? Object.instance_method(name).bind(@scope.receiver) : owner && name.to_proc
    end
  end

  # Serves calls of an answer's functions.
  class Functions
    REPORT_ARGUMENTS = 1
    RELOAD = 2
    YIELDED = 'results by yield'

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
      @entries = ['', *(YIELDED if @answer.yields?)].product(keys)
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

      @has_overflowed ||= e.is_a?(SystemStackError)
      line = line_of(e)
      Results.encode({ error: "#{Results.describe(e)}#{" (line #{line})" if line}" })
    end

    def result_of(note, key, groups, wanted)
      result = note.empty? ? apply(@functions[key], groups) : yielded(@functions[key], groups)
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

  def self.main
    server = ARGV[1] == 'program' ? Programs : Functions
    ARGV.clear
    $PROGRAM_NAME = PATH
    Object.send(:remove_const, :CaddieDriver)
    server.new(Channel.new, File.binread(PATH).force_encoding('UTF-8')).serve
    Process.exit!(true)
  end
end

CaddieDriver.main
