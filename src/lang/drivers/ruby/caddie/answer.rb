# frozen_string_literal: true

module CaddieDriver
  using Originals

  # A source that may define functions.
  class Answer
    UNNAMED = :caddie_unnamed
    MOST_FUNCTIONS = 256
    # What these leave behind is not undone by loading the source again.
    LASTING = /\$(?![>&`'~\d])|@|\b(?:class|module|alias|undef)\b|\b[A-Z]\w*\s*(?:\|\|)?=(?![=~])/
    READS_INPUT = /\b(?:gets|readlines?|ARGV|ARGF|STDIN)\b|\$[<*]|\$(?:stdin|_|F)\b|`.+`|%x\W/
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

    def yields? = @source.b.match?(/\byield\b|[,>(] *&\w+ *[{)]/)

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
end
