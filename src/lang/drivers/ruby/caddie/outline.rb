# frozen_string_literal: true

module CaddieDriver
  using Originals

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
end
