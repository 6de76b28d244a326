# frozen_string_literal: true

module CaddieDriver
  using Originals

  # Lists of rows as the library's matrices, for an answer that has loaded it.
  module Matrices
    NOTE = 'a Matrix'

    class << self
      def notes = Object.const_defined?(:Matrix) ? [NOTE] : []

      def of(value)
        return value unless value.is_a?(Array) && value.all?(Array)

        value.map(&:size).uniq.size > 1 ? Kernel.raise(Points::Unfit, 'its rows differ in length') : Matrix[*value]
      end
    end
  end
end
