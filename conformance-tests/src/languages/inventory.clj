(require '[clojure.string :as string])

(defprotocol Priced (price [this]))
(defrecord Item [name cost] Priced (price [_] (* cost 6/5)))
(extend-type String Priced (price [text] (count text)))

(defmulti describe class)
(defmethod describe Item [item] (string/upper-case (:name item)))
(defmethod describe :default [value] (pr-str value))

(defmacro unless [test & body] `(if ~test nil (do ~@body)))

(def stock (ref {}))
(def items (map ->Item ["nut" "bolt" "gear"] (iterate #(* 3 %) 2)))

(dosync (doseq [item items] (alter stock assoc (describe item) (price item))))
(println (into (sorted-map) @stock) (price "text") (describe [1 :a]))
(println (transduce (comp (filter odd?) (map #(*' % % %))) + (range 2000)) @(future (reduce *' (range 1 25))))
(unless false (println (str (proxy [Object] [] (toString [] "proxy"))) (eval '(let [x 6] (* x 7)))))
(println (try (/ 1 0) (catch ArithmeticException e (.getMessage e))))
(shutdown-agents)
