{-# LANGUAGE RankNTypes #-}
-- An answer's flags reach this module too.
{-# LANGUAGE ImplicitPrelude, NoOverloadedLists, NoOverloadedStrings, NoRebindableSyntax #-}
-- GHCi loads this beside a Haskell function, and then runs each line of calls that caddie writes for it.
module Caddie (call, greet, perform, reply) where

import Control.Exception
import Data.Char (isDigit, isUpper)
import Data.Maybe (fromMaybe)
import System.Environment (getEnv)
import System.IO
import Text.Printf (printf)

-- A call that does not type-check fails only as it runs, and so does not stop the others. Without the `forall`, GHC
-- would raise that error before the handler is in place.
perform :: Show result => Int -> (forall unit. Eq unit => unit -> IO result) -> IO ()
perform most action = (action () >>= evaluate . forced . returned . cut most 0 . fractions . tokens . show) `catch` (pure . failed) >>= reply
  where
    forced text = length text `seq` text
    returned shown = "[" ++ whole shown ++ "," ++ truth shown ++ "]"
    whole shown = if any isUnknown shown then opaque (take 300 (unwords shown)) else concatMap json shown
    isUnknown token = isUpper (head token) && token `notElem` map fst spellings
    truth shown = if take 1 shown `elem` [["True"], ["False"]] then json (head shown) else "null"
    cause = unwords . takeWhile (`notElem` ["•", "*", "arising"]) . drop 1
    failed problem = case fromException problem of
      Just (TypeError said) -> "{\"unfit\":" ++ quoted (cause (words (dropWhile (/= '\n') said))) ++ "}"
      Nothing -> "{\"error\":" ++ quoted (takeWhile (/= '\n') (displayException problem)) ++ "}"

call :: Show result => Int -> (forall unit. Eq unit => unit -> result) -> IO ()
call most result = perform most (pure . result)

greet :: IO ()
greet = reply "{\"entries\":[{}],\"stateless\":true}"

reply :: String -> IO ()
reply text = getEnv "CADDIE_MARK" >>= \mark -> putStr ("\0\RS" ++ mark ++ text ++ "\n") >> hFlush stdout

tokens :: String -> [String]
tokens text = case lex text of
  [("(", '-' : rest)] | [(number, ')' : more)] <- lex rest -> "-" : number : tokens more
  [("(", ')' : rest)] -> "Nothing" : tokens rest
  [(token@(_ : _), rest)] -> token : tokens rest
  _ -> []

fractions :: [String] -> [String]
fractions ("-" : token@(first : _) : rest) | isDigit first = fractions (('-' : token) : rest)
fractions (top : "%" : bottom : rest) = opaque (top ++ "/" ++ bottom) : fractions rest
fractions (token : rest) = token : fractions rest
fractions [] = []

-- An endless list is closed after so many items.
cut :: Int -> Int -> [String] -> [String]
cut _ _ [] = []
cut 1 1 ("," : _) = ["]"]
cut most 1 ("," : rest) = "," : cut (most - 1) 1 rest
cut most depth (token : rest) = token : cut most (depth + isOneOf "([" - isOneOf "])") rest
  where isOneOf brackets = fromEnum (head token `elem` brackets)

json :: String -> String
json token@('"' : _) = quoted (read token)
json token@('\'' : _) = quoted [read token]
json token = fromMaybe token (lookup token spellings)

spellings :: [(String, String)]
spellings = [("(", "["), (")", "]"), ("True", "true"), ("False", "false"), ("Nothing", "null")] ++ wrappers
  where wrappers = [("Just", ""), ("fromList", "")]

opaque :: String -> String
opaque shown = "{\"$\":" ++ quoted shown ++ "}"

quoted :: String -> String
quoted text = "\"" ++ concatMap escaped text ++ "\""
  where escaped letter = if letter < ' ' || letter `elem` "\"\\" then printf "\\u%04x" letter else [letter]
