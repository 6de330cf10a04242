import java.io.FileReader;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/** For each ARFF file, prints J48's tree and the class that it gives each row. */
public class J48Trees {
    public static void main(String[] paths) throws Exception {
        for (String path : paths) {
            Instances rows = new Instances(new FileReader(path));
            rows.setClassIndex(rows.numAttributes() - 1);
            J48 tree = new J48();
            tree.buildClassifier(rows);
            StringBuilder printed = new StringBuilder(tree + "classes:");
            for (int i = 0; i < rows.numInstances(); i++) {
                printed.append(" " + (int) tree.classifyInstance(rows.instance(i)));
            }
            System.out.println(printed);
        }
    }
}
