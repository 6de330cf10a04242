import java.io.FileReader;
import java.util.Arrays;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** Prints the median milliseconds that a warm classifier takes on a parsed ARFF file. */
public class WekaTimer {
    public static void main(String[] arguments) throws Exception {
        Instances rows = new Instances(new FileReader(arguments[0]));
        rows.setClassIndex(rows.numAttributes() - 1);
        long warmUntil = System.nanoTime() + 2_000_000_000L;
        while (System.nanoTime() < warmUntil) {
            Classifier.forName(arguments[1], new String[0]).buildClassifier(rows);
        }
        double[] times = new double[3];
        for (int i = 0; i < times.length; i++) {
            long start = System.nanoTime();
            Classifier.forName(arguments[1], new String[0]).buildClassifier(rows);
            times[i] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(times);
        System.out.println(times[1]);
    }
}
