# frozen_string_literal: true

module CaddieDriver
  using Originals

  # Pairs of numbers as complex numbers, and back.
  module Points
    class Unfit < StandardError; end

    class << self
      def each_of(values) = values.map { |value| value.is_a?(Array) ? of(value) : value }

      def pairs(result)
        case result
        when Complex then result.rect
        when Array then result.map { |item| pairs(item) }
        else result
        end
      end

      private

      def of(list)
        return each_of(list) if list.empty? || !list.all?(Numeric)

        list.size == 2 ? Complex.rect(*list) : Kernel.raise(Unfit, 'this list is no complex number')
      end
    end
  end
end
